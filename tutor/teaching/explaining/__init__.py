"""A working in words: hints, solutions and steps."""
