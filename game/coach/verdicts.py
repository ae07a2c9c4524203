"""Stored verdicts only ever save a search, so there are bounds on how many are kept."""

from datetime import timedelta

from django.core.cache import cache
from django.db.models import Max
from django.utils import timezone

from game.coach.models import StoredVerdict

KEEP_FOR = timedelta(days=30)
# One takes up to 450 bytes, with its indexes.
MOST_IN_ALL = 100_000
MOST_AN_HOUR_FOR_A_PLAYER = 2_000


def store_verdicts(verdicts: list[StoredVerdict], player_id: int) -> None:
    key = f"verdicts:{player_id}:{timezone.now():%Y%m%d%H}"
    stored = cache.get(key, 0) + len(verdicts)
    if stored > MOST_AN_HOUR_FOR_A_PLAYER:
        return
    cache.set(key, stored, timeout=60 * 60)
    StoredVerdict.objects.bulk_create(verdicts, ignore_conflicts=True)
    newest = StoredVerdict.objects.aggregate(pk=Max("pk", default=0))["pk"]
    StoredVerdict.objects.filter(pk__lte=newest - MOST_IN_ALL).delete()


def delete_old_verdicts() -> None:
    StoredVerdict.objects.filter(created_at__lt=timezone.now() - KEEP_FOR).delete()
