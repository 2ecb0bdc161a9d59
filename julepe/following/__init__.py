"""Joins what the camera saw to what the rules expect: happenings in, game events out."""
