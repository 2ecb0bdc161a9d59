"""Fits the tracker's judges on what the pipeline makes of rendered film."""
