"""Pictures of cards on tables, for training, tests and the demo."""
