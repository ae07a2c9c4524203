"""Finding a day's puzzle, giving a day its row, and starting a try."""

from datetime import date

from django.db import transaction

from game.deals.days import today
from game.deals.models import Deal
from game.featured.models import FeaturedPuzzle
from game.play.models import Game, Player
from game.puzzles.attempts import start_attempt
from game.puzzles.bands import band_of, rating_for
from game.puzzles.models import Attempt, Puzzle
from game.rules import Level

FILL_TASK = "game.featured.tasks.fill_featured"
# A row that every line wins would be rated infinitely low.
HIGHEST_CHANCE = 0.99


def find_featured(day: date) -> FeaturedPuzzle | None:
    """The only way from a date to its puzzle for players: it never gives a coming one."""
    begun = FeaturedPuzzle.objects.filter(date__lte=today()).select_related("deal")
    return begun.filter(date=day).first()


def add_featured(
    day: date, cards: str, line: str, chance: float, *, is_hand_made: bool = False
) -> FeaturedPuzzle | None:
    """Give the day this row in place of its own. None if a deal has these cards already.

    Lock the schedule first.
    """
    solved = {"level": Level.PUZZLE, "use": Deal.Use.PUZZLE, "state": Deal.State.SOLVED}
    deal, is_new = Deal.objects.get_or_create(cards=cards, defaults={"line": line, **solved})
    if not is_new:
        return None
    remove_featured(day)
    return FeaturedPuzzle.objects.create(
        date=day, deal=deal, chance=chance, is_hand_made=is_hand_made
    )


def remove_featured(day: date) -> None:
    """Its cards are free again, unless a player has met them as a position of their own game."""
    for featured in FeaturedPuzzle.objects.filter(date=day):
        featured.delete()
        if not Game.objects.filter(deal=featured.deal_id).exists():
            Deal.objects.filter(pk=featured.deal_id).delete()


@transaction.atomic
def start_featured(player: Player, featured: FeaturedPuzzle) -> Game:
    """The row becomes a public puzzle only now, so that no list of those has it before its day."""
    game = start_attempt(player, featured.deal, Attempt.Purpose.UNRATED)
    rating = rating_for(min(featured.chance, HIGHEST_CHANCE))
    figures = {"chance": featured.chance, "rating": rating, "band": band_of(rating).number}
    Puzzle.objects.get_or_create(
        deal=featured.deal, defaults={"state": Puzzle.State.PUBLIC, **figures}
    )
    return game
