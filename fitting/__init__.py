"""Fits the small networks that weigh evidence, on rendered films."""
