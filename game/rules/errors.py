class RulesError(ValueError):
    """Its message names the cause in words fit for a player."""


class Malformed(RulesError):
    """The text is not a card, a row or a move."""


class IllegalMove(RulesError):
    """The move is well formed, but the rules do not allow it in this row."""
