"""Collecting the work: from uploads to whose hand-in each one is."""
