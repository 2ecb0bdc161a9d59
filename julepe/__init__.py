"""A referee for Julepe and Tomate, played with real cards in front of a camera."""
