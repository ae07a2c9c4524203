"""A player's turning points, served until each is solved. `preparing` is the worker's half."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Exists, F, OuterRef, QuerySet, Subquery
from django.utils import timezone
from django.utils.translation import gettext as _

from common.refusals import NotFound, Unavailable
from common.waking import wake
from game.coach.models import Review
from game.coach.reviews import turning_point
from game.play.kinds import kind_of
from game.play.models import Game, Player
from game.puzzles.attempts import start_attempt
from game.puzzles.models import Attempt, Mistake, Puzzle
from game.rules import format_line, parse_line


def note_mistake(instance: Review, **kwargs: Any) -> None:
    """Hears every review being saved. One that was not delivered has told its player nothing."""
    turn = instance.delivered_at and turning_point(instance)
    if turn and kind_of(instance.game).keeps_mistakes:
        game, opening = instance.game, parse_line(instance.line)[: turn.step]
        found = {
            "level": game.level,
            "game": game,
            "opening": format_line(opening),
            "made_at": game.updated_at,
        }
        cards = str(game.deal.row.replay(opening))
        Mistake.objects.get_or_create(player_id=game.player_id, cards=cards, defaults=found)
        wake("game.puzzles.tasks.prepare_mistakes")


def unsealed_mistakes() -> QuerySet[Mistake]:
    """That a position can be won is the solver's word, so it waits for its contest to close."""
    return Mistake.objects.exclude(game__deal__contest__closes_at__gt=timezone.now())


def unsolved_mistakes(player: Player | None) -> QuerySet[Mistake]:
    """In the order of serving: those never tried, then the one tried longest ago."""
    if player is None:
        return Mistake.objects.none()
    tries = Attempt.objects.filter(player=player, game__deal=OuterRef("deal"))
    ended = tries.exclude(outcome="").order_by("-pk").values("pk")[:1]
    return (
        unsealed_mistakes()
        .filter(player=player)
        .exclude(Exists(tries.filter(outcome=Attempt.Outcome.SOLVED)))
        .order_by(Subquery(ended).asc(nulls_first=True), "pk")
        .select_related("deal")
    )


def start_mistake(player: Player | None) -> Game:
    mistakes = unsolved_mistakes(player)
    mistake = mistakes.exclude(deal=None).first()
    if player and mistake and mistake.deal:
        return start_attempt(player, mistake.deal, Attempt.Purpose.MISTAKE)
    if mistakes.exists():
        raise Unavailable(_("Your mistakes are still being prepared. Try again in a moment."))
    raise NotFound(_("You have no mistakes left to solve."))


def others_turning_point(player: Player | None) -> Puzzle | None:
    """The newest from a closed contest that the player has not tried."""
    tried = Game.objects.filter(player=player, deal=OuterRef("deal"))
    untried = Puzzle.objects.filter(is_from_a_game=True).exclude(Exists(tried))
    return untried.select_related("deal").last()


def carry_over_mistakes(guest: Player, account: Player, **kwargs: Any) -> None:
    guest.mistakes.exclude(cards__in=account.mistakes.values("cards")).update(player=account)


def export_mistakes(player: Player | None) -> Iterator[dict[str, Any]]:
    if player:
        own = unsealed_mistakes().filter(player=player).order_by("pk")
        yield from map(
            dict, own.values("game", "cards", "made_at", after_moves=F("opening")).iterator()
        )
