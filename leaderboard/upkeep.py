"""Follows the results that play writes, so that a move itself does nothing for the boards."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from game.deals.days import OPEN_FOR
from game.deals.models import Daily
from leaderboard.boards.listing import daily_results
from leaderboard.moderation import fair_play
from leaderboard.seasons.models import Progress
from leaderboard.seasons.standings import lock_standings, recount

# A result is stamped a moment before it is committed, so each turn looks a little way back.
OVERLAP = timedelta(seconds=5)
# Small enough that a moderator, or someone joining a group, hardly waits for the lock.
BATCH = 100


def keep_up() -> None:
    """Check and count every result that changed since the last turn, however long ago that was."""
    now = timezone.now()
    counted_to = Progress.objects.values_list("counted_to", flat=True).first()
    _take_in(counted_to and min(counted_to, now) - OVERLAP)
    with transaction.atomic():
        progress = lock_standings()
        progress.counted_to = now
        progress.save()


def go_over_recent_days() -> None:
    """Catches a result whose commit took longer than the overlap."""
    _take_in(timezone.now() - timedelta(days=2))


def _take_in(since: datetime | None) -> None:
    results = daily_results().filter(user__isnull=False, late=False)
    if since:
        # Only a daily that was still open can have changed, and the daily is what is indexed.
        dailies = Daily.objects.filter(date__gte=(since - OPEN_FOR).date())
        results = results.filter(contest__in=list(dailies), updated_at__gte=since)
    changed = list(results.order_by("user").values_list("pk", "user", "contest__daily__date"))
    for start in range(0, len(changed), BATCH):
        entry_ids, user_ids, days = zip(*changed[start : start + BATCH], strict=True)
        with transaction.atomic():
            fair_play.check(entry_ids)
            recount(set(user_ids), min(days))
