"""The searches behind a review and behind a hint's offer to undo, with their default budgets."""

import random
from collections.abc import Iterator
from operator import itemgetter

from benchmarks.solver.common import Figure, Player, deal, play, spread, timed
from game.coach.analysis import analyse
from game.solver.history import last_reachable
from game.solver.verdicts import Verdict

GAMES = 200


def measure() -> Iterator[Figure]:
    chance = random.Random("history")
    yield from _games("random play", chance.choice, chance)
    # This habit loses earlier in the game, where proofs are larger.
    yield from _games("rightmost first", itemgetter(-1), chance)


def _games(name: str, player: Player, chance: random.Random) -> Iterator[Figure]:
    review_times, undo_times, proved, exact = [], [], 0, 0
    turns, settled, explained = 0, 0, 0
    for _ in range(GAMES):
        start = deal(chance)
        line, _ = play(start, player, 1)
        (solutions, choices), spent = timed(analyse, start, line, 1)
        review_times.append(spent)
        proved += all(found.optimal for found in solutions)
        if choices:
            losing = line[sum(found.verdict is Verdict.REACHABLE for found in solutions) - 1]
            turns += 1
            settled += all(choice.verdict is not Verdict.UNKNOWN for choice in choices)
            explained += any(choice.reason for choice in choices if choice.move == losing)
        played, spent = timed(last_reachable, start, line, 1)
        undo_times.append(spent)
        later = solutions[0 if played is None else played + 1 :]
        exact += all(found.verdict is Verdict.UNREACHABLE for found in later)
    value = f"{spread(review_times)}; every position proved in {proved} of {GAMES} games"
    yield Figure(f"Review, {name}", value, "within 2 s", max(review_times) <= 2000)
    value = f"every move settled in {settled} of {turns}; a reason for the loss in {explained}"
    yield Figure(f"Turning points, {name}", value)
    value = f"{spread(undo_times)}; the review proves it the last in {exact} of {GAMES} games"
    yield Figure(f"Last winnable position, {name}", value)
