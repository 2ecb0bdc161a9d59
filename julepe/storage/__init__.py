"""The data folder: the one writer of the journal, and the files beside it."""
