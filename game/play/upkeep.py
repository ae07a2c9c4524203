"""Scheduled chores."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from game.deals.days import today
from game.play.models import Hint, Player, Review, StoredVerdict
from game.wake import wake

KEEP_VERDICTS = timedelta(days=30)


def resend_waiting() -> None:
    for pk in Hint.objects.filter(verdict="").values_list("pk", flat=True):
        wake("game.play.tasks.answer_hint", pk)
    for pk in Review.objects.filter(findings__isnull=True).values_list("pk", flat=True):
        wake("game.play.tasks.answer_review", pk)


def clean_up() -> None:
    StoredVerdict.objects.filter(created_at__lt=timezone.now() - KEEP_VERDICTS).delete()
    # By then the guest's session has expired, so nobody can reach these games any more.
    idle_since = today() - timedelta(seconds=settings.SESSION_COOKIE_AGE)
    idle = Player.objects.filter(user=None, last_seen__lt=idle_since)
    while batch := list(idle.values_list("pk", flat=True)[:500]):
        idle.filter(pk__in=batch).delete()
