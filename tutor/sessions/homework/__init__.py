"""Homework: set questions with full tutoring, whose best goes make a score."""
