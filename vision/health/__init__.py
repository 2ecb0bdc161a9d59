"""Whether the picture can be followed."""
