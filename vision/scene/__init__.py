"""The segmenter; tracks of hands, faces and backs."""
