"""Fits the scorer of the inference."""
