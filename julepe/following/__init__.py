"""From frames to the evening, for a live table and for a film alike."""
