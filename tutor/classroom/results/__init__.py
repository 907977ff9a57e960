"""The folder of results, which a later run adds to and never loses."""
