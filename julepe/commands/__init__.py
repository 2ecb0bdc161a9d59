"""One module for each command. They are imported on use, so `judge` never loads OpenCV."""
