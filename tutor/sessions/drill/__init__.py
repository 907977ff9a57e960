"""Drills: short items, one try each."""
