"""The film of the table that is kept: for replays, and for saving a hand as one file."""
