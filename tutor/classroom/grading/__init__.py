"""Grading: points, feedback, copying, and how the class did."""
