"""What the commands print about a game."""
