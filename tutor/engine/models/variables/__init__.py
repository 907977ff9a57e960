"""Models of random variables: each is drawn from a distribution that may use those before it."""
