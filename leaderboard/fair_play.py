"""Flags a result on conclusive evidence, and on nothing less.

Both checks read the log up to the action that earned the result. Neither can see an outside
solver whose line is played at a person's pace, and neither tries to.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import groupby
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, Min, Q

from game.play.models import Action, Hint, Result
from game.rules import LEAP, SLIDE, Move, Row, parse_move
from leaderboard.counting import lock_standings
from leaderboard.models import Flag

QUICKEST_MOVE = timedelta(seconds=0.2)
# The table holds this many moves while it waits for a game's first to be stored, so they may all
# arrive together. Any later burst follows a pause that lies inside the run, and pays for itself.
QUEUED_AT_START = 12
SHORTEST_RUN = 30

# After the opening there are so few good moves that anyone may agree with the hints.
OPENING = 36
LONG_STRETCH = 15
UNUSUAL_MOVES = 6


class Entry(NamedTuple):
    move: str
    cursor: int
    at: datetime


class Step(NamedTuple):
    row: Row
    move: Move
    at: datetime
    """When the player first made this move at the end of this line."""


@transaction.atomic
def check(result_ids: Collection[int]) -> None:
    """A held result is judged again only once it improves. A moderator's word is final."""
    lock_standings()
    unjudged = Q(flag=None) | Q(flag__state=Flag.State.HELD, version__gt=F("flag__version"))
    results = list(
        Result.objects.filter(unjudged, pk__in=result_ids).select_related("game", "daily__deal")
    )
    logs = _logs(results)
    Flag.objects.filter(result__in=results).delete()
    for result in results:
        log = logs[result.pk]
        if reason := " ".join(filter(None, [_too_fast(log), _follows_hints(result, log)])):
            Flag.objects.create(result=result, reason=reason, version=result.version)


def _logs(results: Sequence[Result]) -> dict[int, list[Entry]]:
    by_game = {result.game_id: result for result in results}
    logs = defaultdict(list)
    actions = Action.objects.filter(game__in=by_game)
    for game, version, move, cursor, at in actions.values_list("game", "version", *Entry._fields):
        if version <= by_game[game].version:
            logs[by_game[game].pk].append(Entry(move, cursor, at))
    return logs


def _too_fast(log: Sequence[Entry]) -> str:
    # Undo, redo and jumps take no thought and can be held down, so only fresh moves count.
    moves = sum(1 for entry in log if entry.move)
    if moves < SHORTEST_RUN:
        return ""
    taken = log[-1].at - log[0].at
    if taken >= (moves - QUEUED_AT_START) * QUICKEST_MOVE:
        return ""
    return (
        f"All {moves} moves were made within {taken.total_seconds():.1f} seconds, "
        "which is faster than a person can move."
    )


def _follows_hints(result: Result, log: Sequence[Entry]) -> str:
    steps = _opening(result.daily.deal.row, log)
    if len(steps) < LONG_STRETCH:
        return ""
    for stretch in _hinted_stretches(result, steps):
        if len(stretch) >= LONG_STRETCH and sum(map(_is_unusual, stretch)) >= UNUSUAL_MOVES:
            return (
                f"In the opening, {len(stretch)} moves in a row were the very hints that another "
                "player or window had already been given for this daily."
            )
    return ""


def _opening(start: Row, log: Sequence[Entry]) -> list[Step]:
    line: tuple[str, ...] = ()
    first_made: dict[tuple[str, ...], datetime] = {}
    for entry in log:
        if entry.move:
            line = (*line[: entry.cursor - 1], entry.move)
            first_made.setdefault(line, entry.at)
    moves = [parse_move(move) for move in line[:OPENING]]
    return [
        Step(row, move, first_made[line[: index + 1]])
        for index, (row, move) in enumerate(zip(start.positions(moves), moves, strict=False))
    ]


def _hinted_stretches(result: Result, steps: Sequence[Step]) -> Iterator[list[Step]]:
    """Unbroken runs of moves that someone else was given as hints, before the player made them."""
    hints = Hint.objects.filter(
        row__in=[str(step.row) for step in steps],
        delivered_at__isnull=False,
        game__deal=result.daily.deal_id,
    ).exclude(game__player=result.game.player_id)
    given = hints.values_list("row", "move").annotate(first=Min("delivered_at"))
    first_given = {(row, move): first for row, move, first in given}

    def was_hinted(step: Step) -> bool:
        first = first_given.get((str(step.row), str(step.move)))
        return first is not None and first <= step.at

    return (list(stretch) for hinted, stretch in groupby(steps, was_hinted) if hinted)


def _is_unusual(step: Step) -> bool:
    """No fixed habit makes this move. Those who share a habit share their openings too."""
    legal = step.row.legal_moves()
    jumps = [[move for move in legal if step.row.distance(move) == d] for d in (SLIDE, LEAP)]
    if any(step.move in (moves[0], moves[-1]) for moves in jumps if moves):
        return False
    matches_left = {move: len(step.row.play(move).legal_moves()) for move in legal}
    return matches_left[step.move] < max(matches_left.values())
