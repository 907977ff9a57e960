"""From what an author wrote to a model, its data and the keys of its parts."""
