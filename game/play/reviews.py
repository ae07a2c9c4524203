"""Asking for a review, and reading it. `answers` is the worker's half."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from game.play.assistance import freeze, require_confirmation
from game.play.errors import Illegal, Protected
from game.play.games import get_game
from game.play.models import Game, Player, Review
from game.play.waiting import SolverAway, is_overdue, wait_briefly
from game.rules import Move, format_line, parse_line, parse_move
from game.solver.verdicts import Verdict
from game.wake import wake


@dataclass(frozen=True)
class Position:
    """The position after `step` moves."""

    step: int
    verdict: Verdict
    piles: int
    """The fewest piles still possible; with an unknown verdict, the fewest found."""
    best: Move | None
    played: Move | None


def positions(review: Review) -> list[Position]:
    played = (*parse_line(review.line), None)
    return [
        Position(step, Verdict(verdict), piles, parse_move(best) if best else None, played[step])
        for step, (verdict, piles, best) in enumerate(review.findings or [])
    ]


def turning_point(review: Review) -> Position | None:
    """The position whose move lost the goal, where that is proved."""
    for before, after in pairwise(positions(review)):
        if before.verdict == Verdict.REACHABLE and after.verdict == Verdict.UNREACHABLE:
            return before
    return None


def slips(found: list[Position]) -> list[tuple[Position, int]]:
    """Each position whose move is proved to have cost piles, and how many."""
    return [
        (before, after.piles - before.piles)
        for before, after in pairwise(found)
        if after.piles > before.piles and after.verdict != Verdict.UNKNOWN
    ]


def delivered_review(game: Game) -> Review | None:
    return Review.objects.filter(game=game, delivered_at__isnull=False).first()


def ask_review(
    player: Player | None,
    game_id: UUID,
    *,
    confirmed: bool,
    charge: Callable[[], None] = lambda: None,
) -> Review | None:
    """The review of the moves that stand, or None while the solver works: ask again."""
    review = _ask(player, game_id, confirmed, charge)
    waiting = Review.objects.filter(pk=review.pk, findings__isnull=True)
    if not review.findings and wait_briefly(lambda: not waiting.exists()):
        review = _ask(player, game_id, confirmed, charge)
    if review.findings:
        return review
    if is_overdue(review.asked_at):
        waiting.delete()
        raise SolverAway
    return None


@transaction.atomic
def _ask(
    player: Player | None, game_id: UUID, confirmed: bool, charge: Callable[[], None]
) -> Review:
    game = get_game(player, game_id, lock=True)
    if game.is_set_aside:
        raise Protected
    if not game.cursor:
        raise Illegal("There are no moves to review yet.")
    require_confirmation(game, confirmed)
    line = format_line(game.moves_made)
    review = Review.objects.filter(game=game, line=line).first()
    if review is None:
        charge()
        Review.objects.filter(game=game).delete()
        review = Review.objects.create(game=game, line=line)
        wake("game.play.tasks.answer_review", review.pk)
    if review.findings and not review.delivered_at:
        freeze(game)
        review.delivered_at = timezone.now()
        review.save(update_fields=["delivered_at"])
    return review
