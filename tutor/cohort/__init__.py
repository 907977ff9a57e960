"""How a class has practised, from the histories that its students hand in."""
