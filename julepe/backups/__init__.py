"""Everything that a table has stored, in one file and back."""
