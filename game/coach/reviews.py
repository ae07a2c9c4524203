"""Asking for a review, and reading it. `answers` is the worker's half."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from common.refusals import Illegal, Protected
from common.waking import wake
from game.coach.choices import Choice
from game.coach.models import Review
from game.coach.waiting import SolverAway, is_overdue
from game.deals.models import Deal
from game.play.actions import line_at, record_commands
from game.play.exposures import record_exposure
from game.play.games import get_game, practise_deal
from game.play.kinds import kind_of
from game.play.models import Exposure, Game, Player
from game.rules import Command, Move, Row, format_line, parse_line, parse_move
from game.solver.verdicts import Verdict


@dataclass(frozen=True)
class Position:
    """The position after `step` moves."""

    step: int
    verdict: Verdict
    piles: int
    """Where the best line that was found ends."""
    proved: bool
    """No line ends nearer the goal."""
    best: Move | None
    played: Move | None


def positions(review: Review) -> list[Position]:
    played = (*parse_line(review.line), None)
    return [
        Position(
            step, Verdict(verdict), piles, proved, parse_move(best) if best else None, played[step]
        )
        for step, (verdict, piles, best, proved) in enumerate(review.findings or [])
    ]


def turning_point(review: Review) -> Position | None:
    """The position whose move lost the goal, where that is proved."""
    for before, after in pairwise(positions(review)):
        if before.verdict == Verdict.REACHABLE and after.verdict == Verdict.UNREACHABLE:
            return before
    return None


def row_at(review: Review, position: Position) -> Row:
    return review.game.deal.row.replay(parse_line(review.line)[: position.step])


def choices(review: Review) -> list[Choice]:
    """Every legal move at the turning point, from left to right. Without one, there are none."""
    return [Choice.read(stored) for stored in review.choices]


def slips(found: list[Position]) -> list[tuple[Position, int]]:
    """Each position whose move is proved to have cost piles, and how many."""
    return [
        (before, after.piles - before.piles)
        for before, after in pairwise(found)
        if after.piles > before.piles and before.proved and after.proved
    ]


def delivered_review(game: Game) -> Review | None:
    delivered = Review.objects.filter(game=game, delivered_at__isnull=False)
    if review := delivered.first() if kind_of(game).may_review(game) else None:
        review.game = game
    return review


def is_asked_for(game: Game) -> bool:
    return Review.objects.filter(game=game, delivered_at=None).exists()


def ask_review(
    player: Player | None,
    game_id: UUID,
    *,
    of_result: bool = False,
    charge: Callable[[], None] = lambda: None,
) -> Review | None:
    """The review of the moves that stand, or None while the solver works: ask again.

    With `of_result`, it is of the moves that earned the game's result, whatever was undone since.
    """
    review = _ask(player, game_id, of_result, charge)
    if review.findings:
        return review
    if is_overdue(review.asked_at):
        Review.objects.filter(pk=review.pk, findings__isnull=True).delete()
        raise SolverAway
    return None


@transaction.atomic
def _ask(
    player: Player | None, game_id: UUID, of_result: bool, charge: Callable[[], None]
) -> Review:
    game = get_game(player, game_id, lock=True)
    kind_of(game).require_help_allowed()
    if not kind_of(game).may_review(game):
        raise Protected(_("The review opens when ranking closes, or as soon as you win."))
    moves = line_at(game, game.entry.version) if of_result and game.result else game.moves_made
    if not moves:
        raise Illegal(_("There are no moves to review yet."))
    line = format_line(moves)
    review = Review.objects.filter(game=game, line=line).first()
    if review is None:
        charge()
        Review.objects.filter(game=game).delete()
        review = Review.objects.create(game=game, line=line)
        wake("game.coach.tasks.answer_review", review.pk)
    if review.findings and not review.delivered_at:
        record_exposure(game, Exposure.Kind.REVIEW)
        review.delivered_at = timezone.now()
        review.save(update_fields=["delivered_at"])
    return review


@transaction.atomic
def play_on(player: Player, deal: Deal, line: Sequence[Move]) -> Game:
    """A practice game that starts after these moves of a review."""
    game = practise_deal(player, deal)
    record_exposure(game, Exposure.Kind.REVIEW)
    now = timezone.now()
    record_commands(game, [(Command.move(move), now) for move in line])
    game.state.require_unfinished()
    return game
