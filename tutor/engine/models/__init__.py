"""The kinds of model. Each one implements `engine.model.Model`."""
