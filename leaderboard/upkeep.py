"""Follows the results that play writes, so that a move itself does nothing for the boards."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.locks import lock_free_accounts
from common.refusals import NotFound, Unavailable
from game.deals.models import Daily
from leaderboard.boards import counts
from leaderboard.boards.listing import daily_results
from leaderboard.boards.orders import current_boards
from leaderboard.leagues.counting import follow_results
from leaderboard.moderation import fair_play
from leaderboard.seasons.models import Progress
from leaderboard.seasons.standings import recount

# A result is stamped a moment before it is committed, so each turn looks a little way back.
OVERLAP = timedelta(seconds=5)
# Small enough that a moderator, or someone joining a group, hardly waits for an account's lock.
BATCH = 100


def recount_changed_results() -> None:
    """Check and count every result that changed since the last turn, however long ago that was."""
    now = timezone.now()
    counted_to = Progress.objects.values_list("counted_to", flat=True).first()
    if _take_in(counted_to and min(counted_to, now) - OVERLAP):
        Progress.objects.update_or_create(pk=1, defaults={"counted_to": now})


def refresh_board_counts() -> None:
    """Count the boards that people are looking at, so that none of their requests has to."""
    for board in current_boards():
        if board.is_closed:
            counts.of_closed_board(board.name, board.count_bands)
        else:
            counts.store_open_count(board.name, board.count_bands(), counts.WORKER_SECONDS)


def recount_recent_days() -> None:
    """Catches a result whose commit took longer than the overlap."""
    _take_in(timezone.now() - timedelta(days=2))


def _take_in(since: datetime | None) -> bool:
    """Whether all were counted. An account or group that is busy holds up no other."""
    results = daily_results().filter(user__isnull=False, late=False)
    if since:
        # Only a daily that was still open can have changed, and the daily is what is indexed.
        dailies = Daily.objects.filter(closes_at__gte=since)
        results = results.filter(contest__in=list(dailies), updated_at__gte=since)
    changed = list(results.order_by("user").values_list("pk", "user", "contest__daily__date"))
    counted = [_count(changed[start : start + BATCH]) for start in range(0, len(changed), BATCH)]
    if changed:
        counted.append(follow_results({user_id for _entry, user_id, _day in changed}))
    return all(counted)


def _count(changed: Sequence[tuple[int, int, date]]) -> bool:
    entry_ids, user_ids, days = zip(*changed, strict=True)
    flags = fair_play.check(entry_ids)
    try:
        with transaction.atomic():
            free = lock_free_accounts(user_ids)
            # A result is held before it is counted, so a public season never shows it.
            fair_play.hold([flag for flag in flags if flag.entry.user_id in free])
            if free:
                recount(free, min(days))
    except (NotFound, Unavailable):
        # An account has just been deleted, or a group is busy. The next turn has them again.
        return False
    return free == set(user_ids)
