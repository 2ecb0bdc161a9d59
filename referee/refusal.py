"""The error that is meant for the user's eyes."""


class Refusal(ValueError):
    """What was asked cannot be done; the message says why."""
