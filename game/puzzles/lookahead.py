"""A simulated player, for the demo and the benchmark, whose strength is how far it looks."""

import math
from random import Random

from game.rules import Move, Row


def play_out(row: Row, depth: int, chance: Random) -> list[Move]:
    """Its moves until it has won or is stuck. Between equal moves it chooses by chance."""
    line: list[Move] = []
    while moves := row.legal_moves():
        chance.shuffle(moves)
        seen: dict[object, float] = {}
        line.append(max(moves, key=lambda move: _worth(row.play(move), depth - 1, seen)))
        row = row.play(line[-1])
    return line


def _worth(row: Row, depth: int, seen: dict[object, float]) -> float:
    """The most legal moves that it can see itself having, so many moves on. A win beats all."""
    if len(row) == 1:
        return math.inf
    if row.tops not in seen:
        moves = row.legal_moves()
        ahead = (_worth(row.play(move), depth - 1, seen) for move in moves)
        seen[row.tops] = max(ahead, default=0) if depth else len(moves)
    return seen[row.tops]
