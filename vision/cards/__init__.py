"""The locator, the reader and learned decks."""
