"""Who is there. Rounds, hosts, rematches, events and the Race now queue all go by this."""

from datetime import datetime, timedelta

from django.db import connection
from django.db.models import Q, QuerySet
from django.utils import timezone

from game.races.models import Racer

# An open page reports this often. So does a move, or any request about the race.
HEARTBEAT = timedelta(seconds=4)
# A line may drop for 20 seconds, just before a heartbeat.
AWAY = HEARTBEAT + timedelta(seconds=20)

# Every move of a race runs this, and the ORM takes longer to build it than Postgres to run it.
_MARK_IN_ROUND = """
    UPDATE races_racer SET seen_at = %s
    WHERE seen_at < %s AND player_id = %s
        AND race_id = (SELECT race_id FROM races_round WHERE contest_ptr_id = %s)
"""


def mark_present(racers: QuerySet[Racer]) -> None:
    now = timezone.now()
    racers.filter(seen_at__lt=now - HEARTBEAT / 2).update(seen_at=now)


def mark_present_in_round(player_id: int, round_id: int) -> None:
    now = timezone.now()
    with connection.cursor() as cursor:
        cursor.execute(_MARK_IN_ROUND, [now, now - HEARTBEAT / 2, player_id, round_id])


def present() -> Q:
    """The filter for racers who are there now."""
    return Q(gone="", seen_at__gte=timezone.now() - AWAY)


def is_present(racer: Racer, moment: datetime) -> bool:
    return not racer.gone and racer.seen_at >= moment - AWAY
