"""Rosters and gradebooks: who is in the class, and which cell takes each score."""
