"""Webcams, streams, films and pictures."""
