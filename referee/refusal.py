"""The one error of the rules."""


class Refusal(ValueError):
    """What was asked cannot happen at this table; the message says why."""
