"""A running table's camera: the source in use, the decks, and what the page is told of them."""
