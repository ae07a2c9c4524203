"""The pool of rated puzzles: keeping it stocked, and picking a player's next from it."""

from collections import Counter
from random import Random, SystemRandom

from django.db import transaction
from django.db.models import Exists, OuterRef

from common.waking import wake
from game.deals.models import Deal
from game.play.models import Game, Player
from game.puzzles.making import SIZES, Analysis, find_puzzle
from game.puzzles.models import Mistake, Puzzle
from game.ratings.models import Rating
from game.rules import Level, format_line

BANDS = range(700, 2400, 150)
"""The rating in the middle of each band. The first and the last are open-ended."""
STOCK = 8
"""Fresh puzzles in each band. Nobody has seen those, so no player can exhaust the pool."""
FIRST_SPREAD = 120.0
# A puzzle this far below its player is solved about three times in five.
AIM_BELOW = 60
# Chance picks among so many of the nearest, or friends would all get the same puzzles.
CHOICES = 4
# Up to this size, finding a puzzle takes a few milliseconds.
QUICK_SIZE = 8

CHANCE: Random = SystemRandom()


def pick_puzzle(player: Player, rating: Rating) -> Puzzle:
    """One near the player's rating that they have never seen. A first puzzle is of the easiest."""
    aim = rating.mean - AIM_BELOW if rating.played else 0
    played = Game.objects.filter(player=player, deal=OuterRef("deal"))
    own = Mistake.objects.filter(game__player=player, deal=OuterRef("deal"))
    unseen = Puzzle.objects.exclude(Exists(played)).exclude(Exists(own)).select_related("deal")
    near = [
        *unseen.filter(mean__gte=aim).order_by("mean")[:CHOICES],
        *unseen.filter(mean__lt=aim).order_by("-mean")[:CHOICES],
    ]
    near.sort(key=lambda puzzle: abs(puzzle.mean - aim))
    # While a new pool fills, its few puzzles lie far apart.
    alike = [each for each in near[:CHOICES] if abs(each.mean - near[0].mean) < BANDS.step]
    puzzle = CHANCE.choice(alike) if alike else _make_at_once(aim)
    # Whoever holds its lock is taking it out of the stock too.
    fresh = Puzzle.objects.filter(pk=puzzle.pk, is_fresh=True).select_for_update(skip_locked=True)
    if puzzle.is_fresh and fresh.exists():
        fresh.update(is_fresh=False)
        wake("game.puzzles.tasks.fill_puzzles")
    return puzzle


def _make_at_once(aim: float) -> Puzzle:
    """A short puzzle keeps a player going before the workers have made any."""
    while True:
        finds = [find_puzzle(min(_size_for(aim), QUICK_SIZE), CHANCE) for _ in range(STOCK)]
        if puzzle := add_puzzle(min(finds, key=lambda found: abs(found.rating - aim))):
            return puzzle


def stock_one(stock: int = STOCK) -> bool:
    """Look for a puzzle for the emptiest band, the easiest first. False when all are stocked."""
    fresh = _fresh_by_band()
    emptiest = min(BANDS, key=lambda band: fresh[band])
    if fresh[emptiest] >= stock:
        return False
    found = find_puzzle(_size_for(emptiest + CHANCE.uniform(-1, 1) * BANDS.step), CHANCE)
    if fresh[band_of(found.rating)] < stock:
        add_puzzle(found)
    return True


def offer_turning_point(deal: Deal, found: Analysis) -> None:
    """Add a position from a real game, unless such positions already crowd its band."""
    if _fresh_by_band()[band_of(found.rating)] < 2 * STOCK:
        Puzzle.objects.get_or_create(deal=deal, defaults=_figures(found) | {"is_from_a_game": True})


@transaction.atomic
def add_puzzle(found: Analysis) -> Puzzle | None:
    """None if a deal already has these cards."""
    solved = {"line": format_line(found.line)}
    deal, is_new = Deal.objects.get_or_create(
        cards=str(found.row),
        defaults=solved
        | {"level": Level.PUZZLE, "use": Deal.Use.PUZZLE, "state": Deal.State.SOLVED},
    )
    return Puzzle.objects.create(deal=deal, **_figures(found)) if is_new else None


def band_of(rating: float) -> int:
    return min(BANDS, key=lambda band: abs(band - rating))


def _figures(found: Analysis) -> dict[str, float]:
    return {"chance": found.chance, "mean": found.rating, "spread": FIRST_SPREAD}


def _fresh_by_band() -> Counter[int]:
    fresh = Puzzle.objects.filter(is_fresh=True)
    return Counter(map(band_of, fresh.values_list("mean", flat=True)))


def _size_for(rating: float) -> int:
    """The size whose usual puzzle has about this rating."""
    return min(max(round(SIZES[0] + (rating - 830) / 112), SIZES[0]), SIZES[-1])
