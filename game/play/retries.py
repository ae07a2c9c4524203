"""Where a stuck game can go another way. It reads the game's log, and needs no solver."""

from collections import defaultdict
from typing import NamedTuple

from game.play.models import Game
from game.rules import Card, Move, Verb, parse_move


class Retry(NamedTuple):
    cursor: int
    tried: list[Move]
    """The moves that the player has already made from there."""


def latest_untried(game: Game) -> Retry:
    """The latest position on the line with a move that was never made there, or else the deal."""
    rows = [game.deal.row]
    tried: dict[tuple[Card, ...], set[Move]] = defaultdict(set)
    for text, cursor in game.log.filter(kind=Verb.MOVE).values_list("move", "cursor"):
        move = parse_move(text)
        del rows[cursor:]
        tried[rows[-1].tops].add(move)
        rows.append(rows[-1].play(move))
    for cursor in reversed(range(game.cursor)):
        moves, made = rows[cursor].legal_moves(), tried[rows[cursor].tops]
        if not made.issuperset(moves):
            return Retry(cursor, [move for move in moves if move in made])
    return Retry(0, [])
