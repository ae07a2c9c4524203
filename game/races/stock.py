"""The solved deals that wait for a round or a challenge."""

import secrets

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from common.refusals import Unavailable
from common.waking import wake
from game.deals.models import Deal
from game.races.models import Race, Spare
from game.races.sprints import new_sprint
from game.rules import Level
from game.solver.bands import Difficulty

STOCK = {Level.SPRINT: 100, Level.RELAXED: 40, Level.CLASSIC: 40}
# No race sets aside any of the oldest so many, so that a crowd of hosts can all start.
KEPT_FREE = 15
TASK = "game.races.tasks.stock_deals"


def take_deal(level: Level, race: Race | None = None) -> Deal:
    """Call it in the transaction that makes the contest.

    A race sets aside its later rounds' deals while there are plenty, in case the workers stop.
    """
    wake(TASK)
    free = _free(level).select_for_update(skip_locked=True, of=["self"])
    if race:
        lacking = race.round_count - race.round_number - race.spares.count()
        surplus = free.exclude(pk__in=_free(level).values("pk")[:KEPT_FREE])[: max(lacking, 0)]
        Spare.objects.filter(pk__in=[each.pk for each in surplus]).update(race=race)
    spare = (race and race.spares.first()) or free.first()
    if spare is None:
        raise Unavailable(_("The next deals are still being solved. Try again in a moment."))
    deal = spare.deal
    spare.delete()
    return deal


def stock_one() -> bool:
    """Add a deal of the level that is shortest, for workers only. False once all are in stock."""
    filled = {level: _free(level).count() / wanted for level, wanted in STOCK.items()}
    level = min(filled, key=filled.__getitem__)
    if filled[level] < 1:
        add_spare(new_deal(level))
    return filled[level] < 1


def new_deal(level: Level) -> Deal:
    if level == Level.SPRINT:
        return new_sprint(secrets.SystemRandom())
    from game.deals import dealing  # Here, because a web process must never load numba.

    return dealing.deal_of_difficulty(level, Difficulty.EASY, Deal.Use.RACE)


@transaction.atomic
def add_spare(deal: Deal) -> None:
    deal.save()
    Spare.objects.create(deal=deal)


def _free(level: Level) -> QuerySet[Spare]:
    return Spare.objects.filter(race=None, deal__level=level).order_by("pk")
