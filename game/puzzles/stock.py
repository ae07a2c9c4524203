"""Dealing rows from the stock, each to one player, ever. `stocking` is the worker's half."""

from collections.abc import Iterable
from contextlib import suppress

from django.db.models import Exists, F, OuterRef
from django.utils.translation import gettext as _

from common.refusals import Unavailable
from common.waking import wake
from game.play.models import Player
from game.puzzles.bands import BANDS, Band
from game.puzzles.models import BandOffset, Puzzle
from game.ratings.models import Rating

TASK = "game.puzzles.tasks.fill_puzzles"
# A puzzle this far below its player is solved about three times in five.
AIM_BELOW = 60
# The stock is deep, and a message for every row would flood the workers' queue.
WAKE_ONE_IN = 10
# Unrated rows come in equal numbers from the bands that most people can solve.
UNRATED_BANDS, UNRATED_OF_EACH = BANDS[:10], 2


def take_row(bands: Iterable[Band]) -> Puzzle:
    """A row that nobody has seen, of the first of these bands that has one.

    Call it in the transaction that makes the row's game.
    """
    stocked = Puzzle.objects.filter(state=Puzzle.State.STOCKED).select_related("deal")
    unclaimed = stocked.select_for_update(skip_locked=True, of=["self"])
    for passed_over, band in enumerate(bands):
        if puzzle := unclaimed.filter(band=band.number).first():
            puzzle.state = Puzzle.State.DEALT
            puzzle.save(update_fields=["state"])
            if passed_over or puzzle.pk % WAKE_ONE_IN == 0:
                wake(TASK)
            return puzzle
    raise Unavailable(_("The next deals are still being solved. Try again in a moment."))


def take_rated_row(rating: Rating) -> Puzzle:
    """One near the player's rating. A first puzzle is of the easiest."""
    aim = rating.mean - AIM_BELOW if rating.played else 0
    offsets = dict(BandOffset.objects.values_list("band", "points"))
    puzzle = take_row(
        sorted(BANDS, key=lambda band: abs(band.rating + offsets.get(band.number, 0) - aim))
    )
    if offset := offsets.get(puzzle.band):
        puzzle.rating += offset
        puzzle.save(update_fields=["rating"])
    return puzzle


def shift_band(number: int, points: float) -> None:
    BandOffset.objects.bulk_create([BandOffset(band=number)], ignore_conflicts=True)
    BandOffset.objects.filter(band=number).update(points=F("points") + points)


def make_public(deal_id: int) -> None:
    """Call it once nothing depends on the row any more."""
    Puzzle.objects.filter(deal=deal_id, state=Puzzle.State.DEALT).update(state=Puzzle.State.PUBLIC)


def unrated_rows(unplayed_by: Player | None = None) -> list[Puzzle]:
    """Twenty rows, the easiest first, on which nobody can ever be rated. It stores nothing.

    They are the newest public ones, so they change as people play. A site has fewer only until
    its workers have first run. Each one's `deal` has its `cards`, and a `line` that wins.
    """
    public = Puzzle.objects.filter(state=Puzzle.State.PUBLIC).select_related("deal").order_by("-pk")
    if unplayed_by:
        public = public.exclude(Exists(unplayed_by.games.filter(deal=OuterRef("deal"))))
    first, *others = (public.filter(band=band.number)[:UNRATED_OF_EACH] for band in UNRATED_BANDS)
    return sorted(first.union(*others, all=True), key=lambda puzzle: puzzle.rating)


def replace_unrated_row(player: Player, begun: Puzzle) -> None:
    """Where too few people play to make new rows public, a player's own games do."""
    left = sum(each.band == begun.band for each in unrated_rows(player))
    if left < UNRATED_OF_EACH:
        with suppress(Unavailable):
            make_public(
                take_row(band for band in UNRATED_BANDS if band.number == begun.band).deal_id
            )
