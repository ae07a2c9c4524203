"""Rating a race as the duels between its players."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime, timedelta
from itertools import combinations, permutations

from django.db import transaction
from django.utils import timezone
from openskill.models import BradleyTerryFull

from game.deals.models import Contest
from game.play.models import Player
from game.ratings.models import Pool, Rating, RatingChange
from game.ratings.ratings import change_rating, lock_rating
from game.ratings.scale import BETA, TAU, Strength

# Each meeting of two rivals within this time counts half as much as the one before.
REPEATS_WITHIN = timedelta(days=1)
REPEAT_WEIGHT = 0.5

# The Plackett-Luce model, which rates puzzles, would give a tied pair less than those below it.
_MODEL = BradleyTerryFull(beta=BETA, tau=TAU)

Meetings = Mapping[tuple[int, int], int]
"""How often two players have met lately, by their positions in a list, in either order."""


def strengths_after_race(
    strengths: Sequence[Strength], ranks: Sequence[int], meetings: Meetings
) -> list[Strength]:
    """Each moves by the mean of their duels. The sum would move a newcomer by up to 800 points."""
    after = list(strengths)
    for pair in combinations(range(len(strengths)), 2):
        teams = [[_MODEL.rating(*strengths[each])] for each in pair]
        duel = _MODEL.rate(teams, ranks=[float(ranks[each]) for each in pair])
        share = REPEAT_WEIGHT ** meetings.get(pair, 0) / (len(strengths) - 1)
        for each, [rated] in zip(pair, duel, strict=True):
            after[each] = Strength(
                after[each].mean + share * (rated.mu - strengths[each].mean),
                after[each].spread + share * (rated.sigma - strengths[each].spread),
            )
    return after


@transaction.atomic
def rate_race(
    contest: Contest,
    ranks: Mapping[int, int],
    *,
    idle: Collection[int] = (),
    at: datetime | None = None,
) -> dict[int, RatingChange]:
    """Rate a finished race from each player's rank, by their id. Equal ranks are a tie.

    The `idle` made no move, and can only lose. Only accounts are rated, and only if there are two
    and one of them moved. A second call changes nothing. It locks the players, so hold no game's
    lock.
    """
    accounts = Player.objects.filter(pk__in=ranks, user__isnull=False).order_by("pk")
    rated = list(accounts.select_for_update(no_key=True).values_list("pk", flat=True))
    if len(rated) > 1 and set(rated).difference(idle) and not changes_in(contest):
        at = at or timezone.now()
        ratings = [lock_rating(player_id, Pool.RACES) for player_id in rated]
        after = strengths_after_race(
            [each.strength for each in ratings], [ranks[pk] for pk in rated], _meetings(ratings, at)
        )
        for rating, (mean, spread) in zip(ratings, after, strict=True):
            earned = min(mean, rating.mean) if rating.player_id in idle else mean
            change_rating(rating, Strength(earned, spread), contest.deal, at)
    return changes_in(contest)


def _meetings(ratings: list[Rating], at: datetime) -> Meetings:
    positions = {rating.pk: position for position, rating in enumerate(ratings)}
    recent = RatingChange.objects.filter(rating__in=ratings, at__gt=at - REPEATS_WITHIN)
    fields = defaultdict(list)
    for deal, rating in recent.exclude(deal=None).values_list("deal", "rating"):
        fields[deal].append(positions[rating])
    return Counter(pair for field in fields.values() for pair in permutations(field, 2))


def changes_in(contest: Contest) -> dict[int, RatingChange]:
    """What a race did to each rating, by the player's id."""
    changes = RatingChange.objects.filter(deal=contest.deal_id).select_related("rating")
    return {change.rating.player_id: change for change in changes}
