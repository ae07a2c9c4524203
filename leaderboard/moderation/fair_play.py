"""Flags a result on conclusive evidence, and on nothing less.

Both checks read the log up to the action that earned the result. Neither can see an outside
solver whose line is played at a person's pace, and neither tries to.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from functools import lru_cache

from game.deals.models import Deal
from game.play.actions import line_of
from game.play.models import Action, Entry
from game.rules import Move, Row
from leaderboard.moderation.findings import COPIED, TOO_FAST
from leaderboard.moderation.models import Flag

QUICKEST_MOVE = timedelta(seconds=0.2)
# So many moves are free, because a few may be made before the first has started the clock. Any
# other burst follows a pause that lies inside the game's time, and pays for itself.
QUEUED_AT_START = 12
SHORTEST_RUN = 30

# No simulated player comes near this by chance. docs/solver.md has the measurement.
CONCLUSIVE_OPENING = 20


def check(entry_ids: Collection[int]) -> list[Flag]:
    """The flags that these results deserve, unsaved. It may run the solver, so hold no lock.

    A result that has a flag is never judged again: only a moderator changes it.
    """
    unjudged = Entry.results.filter(flag=None, pk__in=entry_ids)
    entries = list(unjudged.select_related("contest__deal", "game"))
    logs = _logs(entries)
    flags = []
    for entry in entries:
        log = logs[entry.pk]
        findings = [
            too_fast(log, entry.game.started_at),
            _copies_the_solver(entry.contest.deal, log),
        ]
        if reason := " ".join(filter(None, findings)):
            flags.append(Flag(entry=entry, reason=reason))
    return flags


def hold(flags: Collection[Flag]) -> None:
    """Save them, except where a moderator has decided since the check."""
    Flag.objects.bulk_create(flags, ignore_conflicts=True)


def _logs(entries: Sequence[Entry]) -> dict[int, list[Action]]:
    by_game = {entry.game_id: entry for entry in entries}
    logs = defaultdict(list)
    for action in Action.objects.filter(game__in=by_game):
        if action.version <= by_game[action.game_id].version:
            logs[by_game[action.game_id].pk].append(action)
    return logs


def too_fast(log: Sequence[Action], started_at: datetime | None) -> str:
    # Undo, redo and jumps take no thought and can be held down, so only fresh moves count.
    times = [action.at - (started_at or log[0].at) for action in log if action.move]
    # Any opening run counts, so a pause and one more move do not wash it clean.
    for moves in range(len(times), SHORTEST_RUN - 1, -1):
        if (taken := times[moves - 1]) < (moves - QUEUED_AT_START) * QUICKEST_MOVE:
            return TOO_FAST % {"moves": moves, "seconds": f"{taken.total_seconds():.1f}"}
    return ""


def _copies_the_solver(deal: Deal, log: Sequence[Action]) -> str:
    opening = line_of(log)[:CONCLUSIVE_OPENING]
    if len(opening) < CONCLUSIVE_OPENING:
        return ""
    if all(opening != line[:CONCLUSIVE_OPENING] for line in _printed_lines(deal.row, deal.goal)):
        return ""
    return COPIED % {"moves": CONCLUSIVE_OPENING}


@lru_cache(maxsize=64)
def _printed_lines(row: Row, goal: int) -> set[tuple[Move, ...]]:
    """What `solve` prints, with no option and with the level's goal."""
    from game.solver.search import solve  # Here, because a web process must never load numba.

    return {solve(row, each).moves for each in {1, goal}}
