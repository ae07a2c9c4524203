"""Who may see a deal's cards, and what it costs them."""

from django.db import transaction

from game.curation import log
from game.deals.models import Deal
from game.play.exposures import reveal_to_staff, seen_as_staff
from game.play.games import is_protected


def cards_are_secret(deal: Deal) -> bool:
    daily = deal.daily
    return deal.use == Deal.Use.RESERVED and not (daily and daily.has_begun)


def may_inspect(user_id: int, deal: Deal) -> bool:
    """Whether the cards and the solver's line can be shown without asking."""
    return not _still_hidden(user_id, [deal])


@transaction.atomic
def reveal(user_id: int, deals: list[Deal], how: str) -> None:
    """Call it once the curator has agreed to play these deals unranked."""
    if hidden := _still_hidden(user_id, deals):
        reveal_to_staff(user_id, *hidden)
        log.record_each(user_id, ((deal, f"Saw the cards {how}.") for deal in hidden))


def _still_hidden(user_id: int, deals: list[Deal]) -> list[Deal]:
    seen = set(seen_as_staff(user_id).filter(deal__in=deals).values_list("deal", flat=True))
    return [deal for deal in deals if deal.pk not in seen and is_protected(deal)]
