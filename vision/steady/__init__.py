"""The table's coordinates, however the camera moves."""
