"""Measurements too slow or too timing-dependent for the tests. See docs/figures.md."""
