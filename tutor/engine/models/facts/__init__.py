"""Facts about events: some probabilities are given, and others follow from them."""
