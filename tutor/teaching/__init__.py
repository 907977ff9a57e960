"""Marking, mistakes, explanations and pictures: all of them walks over a part's working."""
