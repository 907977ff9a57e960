"""Sitting a paper or a mock exam."""
