"""Who is on a rating's board, and where."""

from django.db.models import F, Q, QuerySet, Window
from django.db.models.functions import Rank, Round

from game.ratings.models import Pool, Rating
from game.ratings.scale import PROVISIONAL_ABOVE, RACES_TO_SETTLE
from leaderboard.boards.listing import unlisted_users

BOARD_SIZE = 100


def listed_ratings(pool: Pool) -> QuerySet[Rating]:
    """The established ratings of accounts that are neither banned nor hidden."""
    is_established = (
        Q(played__gte=RACES_TO_SETTLE) if pool == Pool.RACES else Q(spread__lte=PROVISIONAL_ABOVE)
    )
    return Rating.objects.filter(is_established, pool=pool, player__user__isnull=False).exclude(
        player__user__in=unlisted_users(public=True).values("user")
    )


def best_ratings(pool: Pool) -> QuerySet[Rating]:
    """Each has its `rank`, which those with the same points share."""
    ranked = listed_ratings(pool).annotate(rank=Window(Rank(), order_by=Round(F("mean")).desc()))
    return ranked.select_related("player__user__profile").order_by("-mean", "pk")[:BOARD_SIZE]


def rank_of(rating: Rating) -> int | None:
    listed = listed_ratings(Pool(rating.pool))
    if not rating.pk or not listed.filter(pk=rating.pk).exists():
        return None
    return listed.filter(mean__gt=rating.points + 0.5).count() + 1
