"""Practice: lessons, reviews and new questions, each one a conversation."""
