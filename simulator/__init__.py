"""Whole games, played and filmed in imperfect rooms, for tests and benchmarks. Not installed."""
