"""The update table as a model: a prior for each hypothesis, and a likelihood for each outcome."""
