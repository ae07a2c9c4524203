"""The rule book: immutable values with no side effects. Everything else asks it."""

from game.rules.cards import DECK, RANK_NAMES, SUIT_NAMES, SUIT_SIGNS, Card
from game.rules.errors import IllegalMove, Malformed, RulesError
from game.rules.levels import Level, Status
from game.rules.notation import format_line, is_card, parse_card, parse_line, parse_move, parse_row
from game.rules.rows import LEAP, SLIDE, Move, Pile, Row

__all__ = [
    "DECK",
    "LEAP",
    "RANK_NAMES",
    "SLIDE",
    "SUIT_NAMES",
    "SUIT_SIGNS",
    "Card",
    "IllegalMove",
    "Level",
    "Malformed",
    "Move",
    "Pile",
    "Row",
    "RulesError",
    "Status",
    "format_line",
    "is_card",
    "parse_card",
    "parse_line",
    "parse_move",
    "parse_row",
]
