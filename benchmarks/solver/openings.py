"""How far simulated players, who never see the line that `solve` prints, follow it by chance.

Fair play takes a long enough opening from that line as proof of copying. This says what is long.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator

from benchmarks.solver.common import Figure, site_deal
from game.rules import DAILY_LEVELS, Level, Move, Row
from game.rules.clues import moves_that_honour
from game.rules.suggestions import suggest
from game.solver.search import solve

DEALS = 700
CONCLUSIVE = 20

# A player picks one of a row's legal moves, which are listed from left to right.
Chooser = Callable[[Row, list[Move]], Move | None]


def measure() -> Iterator[Figure]:
    shared: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for level in DAILY_LEVELS:
        for kind, length in _games(level, random.Random(f"openings {level}")):
            shared[kind][length] += 1
    for kind, lengths in shared.items():
        yield Figure(f"Opening shared with `solve`, {kind}", _summary(lengths))
    everyone = sum(shared.values(), Counter[int]())
    yield Figure(
        "Opening shared with `solve`, all",
        _summary(everyone),
        f"well under {CONCLUSIVE} moves",
        max(everyone) <= CONCLUSIVE * 2 // 3,
    )


def _games(level: Level, chance: random.Random) -> Iterator[tuple[str, int]]:
    """For each game, the kind of player and how many moves it shared with either printed line."""
    for number in range(DEALS):
        deal = site_deal(chance, level, number % 7)
        row, players = deal.row, _players(chance, deal.clue)
        lines = [solve(row, goal).moves for goal in {1, level.goal}]
        for kind, player in players:
            yield kind, _shared(row, player, lines)


def _shared(row: Row, player: Chooser, lines: list[tuple[Move, ...]]) -> int:
    """The game stops at the first move that leaves every line: the rest cannot count."""
    played = 0
    while moves := row.legal_moves():
        move = player(row, moves)
        lines = [line for line in lines if line[played : played + 1] == (move,)]
        if not lines:
            break
        row, played = row.play(lines[0][played]), played + 1
    return played


def _players(chance: random.Random, clue: str) -> list[tuple[str, Chooser]]:
    def noisy(row: Row, moves: list[Move]) -> Move:
        return max(
            moves,
            key=lambda move: len(row.play(move).legal_moves()) + chance.uniform(0, 4),
        )

    return [
        ("the leftmost move", lambda row, moves: moves[0]),
        ("the rightmost move", lambda row, moves: moves[-1]),
        (
            "any that honours the clue",
            lambda row, moves: chance.choice(moves_that_honour(row, clue)),
        ),
        ("suggestions", lambda row, moves: suggest(row, clue)),
        ("one move ahead, with noise", noisy),
        ("either of the two rightmost moves", lambda row, moves: chance.choice(moves[-2:])),
        ("any of the three rightmost moves", lambda row, moves: chance.choice(moves[-3:])),
        ("random", lambda row, moves: chance.choice(moves)),
    ]


def _summary(lengths: Counter[int]) -> str:
    longest = max(lengths)
    reached = ", ".join(
        f"{least}: {sum(games for length, games in lengths.items() if length >= least):,}"
        for least in range(1, longest + 1)
    )
    return f"longest {longest} moves in {lengths.total():,} games; games that reached {reached}"
