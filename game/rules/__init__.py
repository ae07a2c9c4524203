"""The rule book: immutable values with no side effects. Everything else asks it."""

from game.rules.cards import DECK, RANK_NAMES, SUIT_NAMES, SUIT_SIGNS, Card
from game.rules.commands import REDO, RESTART, UNDO, Command, Verb, double_tap_move
from game.rules.levels import DAILY_LEVELS, Level, Status
from game.rules.notation import format_line, is_card, parse_card, parse_line, parse_move, parse_row
from game.rules.rows import LEAP, SLIDE, Move, Pile, Row
from game.rules.states import GameState, Result

__all__ = [
    "DAILY_LEVELS",
    "DECK",
    "LEAP",
    "RANK_NAMES",
    "REDO",
    "RESTART",
    "SLIDE",
    "SUIT_NAMES",
    "SUIT_SIGNS",
    "UNDO",
    "Card",
    "Command",
    "GameState",
    "Level",
    "Move",
    "Pile",
    "Result",
    "Row",
    "Status",
    "Verb",
    "double_tap_move",
    "format_line",
    "is_card",
    "parse_card",
    "parse_line",
    "parse_move",
    "parse_row",
]
