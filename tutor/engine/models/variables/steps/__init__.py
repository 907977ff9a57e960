"""The steps of a model of variables, by the kind of thing that they find."""
