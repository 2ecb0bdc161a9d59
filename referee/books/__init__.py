"""What outlasts an evening: its money, the regulars, and the standings."""
