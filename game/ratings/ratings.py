"""Reading ratings, and moving them exactly once for each result."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from game.deals.models import Deal
from game.play.models import Player
from game.ratings.models import Pool, Rating, RatingChange
from game.ratings.scale import Strength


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
