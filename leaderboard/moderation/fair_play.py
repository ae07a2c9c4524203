"""Flags a result on conclusive evidence, and on nothing less.

Both checks read the log up to the action that earned the result. Neither can see an outside
solver whose line is played at a person's pace, and neither tries to.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import timedelta
from functools import lru_cache

from django.db import transaction
from django.db.models import F, Q
from django.utils.translation import gettext as _

from game.deals.models import Deal
from game.play.actions import line_of
from game.play.models import Action, Entry
from game.rules import Move, Row
from leaderboard.moderation.models import Flag
from leaderboard.seasons.standings import lock_standings

QUICKEST_MOVE = timedelta(seconds=0.2)
# The table holds this many moves while it waits for a game's first to be stored, so they may all
# arrive together. Any later burst follows a pause that lies inside the run, and pays for itself.
QUEUED_AT_START = 12
SHORTEST_RUN = 30

# No simulated player comes near this by chance. docs/solver.md has the measurement.
CONCLUSIVE_OPENING = 20


@transaction.atomic
def check(entry_ids: Collection[int]) -> None:
    """A held result is judged again only once it improves. A moderator's word is final."""
    lock_standings()
    unjudged = Q(flag=None) | Q(flag__state=Flag.State.HELD, version__gt=F("flag__version"))
    entries = list(Entry.results.filter(unjudged, pk__in=entry_ids).select_related("contest__deal"))
    logs = _logs(entries)
    Flag.objects.filter(entry__in=entries).delete()
    for entry in entries:
        log = logs[entry.pk]
        findings = [_too_fast(log), _copies_the_solver(entry.contest.deal, log)]
        if reason := " ".join(filter(None, findings)):
            Flag.objects.create(entry=entry, reason=reason, version=entry.version)


def _logs(entries: Sequence[Entry]) -> dict[int, list[Action]]:
    by_game = {entry.game_id: entry for entry in entries}
    logs = defaultdict(list)
    for action in Action.objects.filter(game__in=by_game):
        if action.version <= by_game[action.game_id].version:
            logs[by_game[action.game_id].pk].append(action)
    return logs


def _too_fast(log: Sequence[Action]) -> str:
    # Undo, redo and jumps take no thought and can be held down, so only fresh moves count.
    moves = sum(1 for action in log if action.move)
    if moves < SHORTEST_RUN:
        return ""
    taken = log[-1].at - log[0].at
    if taken >= (moves - QUEUED_AT_START) * QUICKEST_MOVE:
        return ""
    return (
        f"All {moves} moves were made within {taken.total_seconds():.1f} seconds, "
        "which is faster than a person can move."
    )


def _copies_the_solver(deal: Deal, log: Sequence[Action]) -> str:
    opening = line_of(log)[:CONCLUSIVE_OPENING]
    if len(opening) < CONCLUSIVE_OPENING:
        return ""
    if all(opening != line[:CONCLUSIVE_OPENING] for line in _printed_lines(deal.row, deal.goal)):
        return ""
    return _(
        "The first %(moves)d moves are, move for move, the line that the site's solver prints for"
        " this deal."
    ) % {"moves": CONCLUSIVE_OPENING}


@lru_cache(maxsize=64)
def _printed_lines(row: Row, goal: int) -> set[tuple[Move, ...]]:
    """What `solve` prints, with no option and with the level's goal."""
    from game.solver.search import solve  # Here, because a web process must never load numba.

    return {solve(row, each).moves for each in {1, goal}}
