"""Forecasting against Bayes."""
