"""What each picture is called, and what it shows. A paper knows these, and draws none."""

PICTURE_NAMES = {
    "tree": "the probability tree",
    "people": "the tree in counts of people",
    "counts": "a 2×2 table of counts",
    "bars": "prior and posterior as bars",
    "belief": "belief, observation by observation",
    "odds": "prior odds × Bayes factors",
    "curves": "prior, likelihood and posterior on one axis",
    "network": "which variable depends on which",
    "venn": "the Venn diagram, as a table",
    "grid": "every outcome of two variables",
}
