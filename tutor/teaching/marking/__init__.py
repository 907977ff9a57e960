"""The verdict on an answer, and what to say about it. docs/marking.md gives the rules."""
