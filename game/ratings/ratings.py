"""Reading ratings, and moving them exactly once for each result."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils import timezone

from game.deals.models import Contest, Deal
from game.play.models import Player
from game.ratings.models import Pool, Rating, RatingChange
from game.ratings.scale import Strength, strengths_after


def rating_of(player: Player | None, pool: Pool) -> Rating:
    """Someone who has no rating yet gets a newcomer's, unsaved."""
    return (player and player.ratings.filter(pool=pool).first()) or Rating(pool=pool)


def lock_rating(player_id: int, pool: Pool) -> Rating:
    """Take it after the player's and the game's locks."""
    return Rating.objects.select_for_update().get_or_create(player_id=player_id, pool=pool)[0]


def change_rating(rating: Rating, strength: Strength, deal: Deal, at: datetime) -> RatingChange:
    """The rating must be locked. The database refuses a second change for one deal."""
    before = rating.points
    rating.move_to(strength)
    return rating.changes.create(deal=deal, before=before, after=rating.points, at=at)


@transaction.atomic
def rate_race(
    contest: Contest, ranks: Mapping[int, int], *, at: datetime | None = None
) -> dict[int, RatingChange]:
    """Rate a finished race from each player's rank, by their id. Equal ranks are a tie.

    Always name a race by the same one of its rounds: a second call then changes nothing. Only
    accounts are rated, and only if there are two. It locks the players, so hold no game's lock.
    """
    accounts = Player.objects.filter(pk__in=ranks, user__isnull=False).order_by("pk")
    rated = list(accounts.select_for_update(no_key=True).values_list("pk", flat=True))
    if len(rated) > 1 and not changes_in(contest):
        ratings = [lock_rating(player_id, Pool.RACES) for player_id in rated]
        after = strengths_after([each.strength for each in ratings], [ranks[pk] for pk in rated])
        for rating, strength in zip(ratings, after, strict=True):
            change_rating(rating, strength, contest.deal, at or timezone.now())
    return changes_in(contest)


def changes_in(contest: Contest) -> dict[int, RatingChange]:
    """What a race did to each rating, by the player's id."""
    changes = RatingChange.objects.filter(deal=contest.deal_id).select_related("rating")
    return {change.rating.player_id: change for change in changes}


def carry_over_ratings(guest: Player, account: Player, **kwargs: Any) -> None:
    """An account keeps a rating that it has earned.

    Adding a guest's results to it would let anyone play signed out, and sign in only after a win.
    """
    earned = guest.ratings.filter(played__gt=0)
    account.ratings.filter(played=0, pool__in=earned.values("pool")).delete()
    earned.exclude(pool__in=account.ratings.values("pool")).update(player=account)


def export_ratings(player: Player | None) -> Iterator[dict[str, Any]]:
    for rating in player.ratings.filter(played__gt=0).order_by("pool") if player else ():
        yield {
            "pool": rating.pool,
            "rating": rating.points,
            "spread": round(rating.spread),
            "played": rating.played,
            "changes": list(rating.changes.order_by("pk").values("at", "before", "after")),
        }
