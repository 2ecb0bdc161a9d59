"""The shipped weights, and how they are made."""
