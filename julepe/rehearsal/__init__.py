"""One round of cards that count for nothing: it shows the seats, and whether the camera will do."""
