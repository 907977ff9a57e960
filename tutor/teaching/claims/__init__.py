"""A student's own lines of working: what each one names, and whether it is true."""
