"""Frames to cards, and cards over time to what happened on the table. Knows no rules."""
