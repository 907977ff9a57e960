"""Wrong methods: the value that each leads to, and what to say to someone who gets it."""
