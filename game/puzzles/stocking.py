"""Making rows for the stock. It loads the solver, so only workers and commands import it."""

from collections.abc import Iterable
from random import Random, SystemRandom

from django.db import transaction
from django.db.models import Count

from game.deals.models import Deal
from game.puzzles.bands import BANDS, Band, band_of, rating_for
from game.puzzles.models import Puzzle
from game.puzzles.stock import UNRATED_BANDS, UNRATED_OF_EACH
from game.rules import Level, format_line
from game.solver.exact import Odds, find_row

# Every Run takes rows from each of the low bands, and a hundred may start at once.
STOCK = {band: 240 if band.size < 10 else 60 for band in BANDS}
BATCH = 10

CHANCE: Random = SystemRandom()


def stock_some() -> bool:
    """Add rows to the emptiest band, the easiest first. False when there is nothing to add."""
    stocked = Puzzle.objects.filter(state=Puzzle.State.STOCKED)
    counts = dict(stocked.values_list("band").annotate(Count("pk")))
    band = min(STOCK, key=lambda band: counts.get(band.number, 0) / STOCK[band])
    count = counts.get(band.number, 0)
    # The whole stock takes minutes to fill, so unrated rows wait only for each band's first.
    if count and _add_public_rows():
        return True
    if count >= STOCK[band]:
        return False
    add_rows(find_rows(band, min(STOCK[band] - count, BATCH)))
    return True


def _add_public_rows() -> bool:
    """A new site has no rows that were played, and must still have unrated ones to give."""
    public = Puzzle.objects.filter(state=Puzzle.State.PUBLIC)
    lacking = [
        band for band in UNRATED_BANDS if not public.filter(band=band.number)[UNRATED_OF_EACH - 1 :]
    ]
    for band in lacking:
        add_rows(find_rows(band, UNRATED_OF_EACH), Puzzle.State.PUBLIC)
    return bool(lacking)


def find_rows(band: Band, count: int) -> list[Odds]:
    return [find_row(band.size, *band.chances, CHANCE) for _ in range(count)]


@transaction.atomic
def add_rows(found: Iterable[Odds], state: Puzzle.State = Puzzle.State.STOCKED) -> list[Puzzle]:
    """Cards that any deal has ever had are left out, which is why no row is dealt twice."""
    solved = {"level": Level.PUZZLE, "use": Deal.Use.PUZZLE, "state": Deal.State.SOLVED}
    deals = [
        (Deal(cards=str(odds.row), line=format_line(odds.line), **solved), odds) for odds in found
    ]
    Deal.objects.bulk_create([deal for deal, _ in deals], ignore_conflicts=True)
    chances = {deal.code: odds.chance for deal, odds in deals}
    return Puzzle.objects.bulk_create(
        new_puzzle(deal, chances[deal.code], state)
        for deal in Deal.objects.filter(code__in=chances).order_by("pk")
    )


def new_puzzle(deal: Deal, chance: float, state: Puzzle.State) -> Puzzle:
    rating = rating_for(chance)
    return Puzzle(deal=deal, chance=chance, rating=rating, band=band_of(rating).number, state=state)
