"""A table simulator: whole games, played and filmed, for the demo, tests and benchmarks."""
