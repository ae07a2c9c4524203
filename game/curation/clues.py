"""A curator's choice of a deal's clue."""

from django.db import transaction

from common.edits import require_as_seen
from common.refusals import Illegal
from common.waking import wake
from game.curation import log
from game.curation.log import say
from game.deals.dailies import lock_schedule
from game.deals.models import Daily, Deal
from game.rules import RANK_NAMES


def describe(was: str, now: str) -> str:
    if not now:
        return "Leaves it with no clue."
    return f"Changes the clue from {was} to {now}." if was else f"Sets the clue to {now}."


def require_open_to_a_clue(deal: Deal) -> None:
    """A daily's clue is the same for everyone who plays it."""
    if deal.daily and deal.daily.has_begun:
        raise Illegal(f"{say(deal.daily.date)} has begun, so its clue cannot change.")


@transaction.atomic
def set_clue(user_id: int, deal_id: int, clue: str, *, seen: str) -> None:
    """Set or clear the clue, which was `seen` on the curator's page. A worker then rates the deal.

    Its day counts as chosen from now on, so that no bulk change takes it.
    """
    assert clue in ("", *RANK_NAMES)
    lock_schedule()
    deal = Deal.objects.select_related("contest__daily").get(pk=deal_id)
    require_open_to_a_clue(deal)
    if deal.clue != clue:
        require_as_seen(seen, deal.clue, "this clue")
    Deal.objects.filter(pk=deal_id).update(
        clue=clue, is_clue_chosen=True, casual_chance=None, taught_chance=None
    )
    if deal.daily:
        Daily.objects.filter(pk=deal.daily.pk).update(curated=True)
    log.record(user_id, deal, f"Set the clue to {clue or 'none'}.")
    wake("game.deals.tasks.solve_waiting")
