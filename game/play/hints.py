"""Asking for a hint. `answers` is the worker's half."""

from collections.abc import Callable
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from game.play.actions import require_playable
from game.play.assistance import freeze, require_confirmation
from game.play.errors import Stale
from game.play.games import get_game
from game.play.models import Game, Hint, Player, StoredVerdict
from game.play.waiting import SolverAway, is_overdue, wait_briefly
from game.solver.verdicts import Verdict
from game.wake import wake


def ask_hint(
    player: Player | None,
    game_id: UUID,
    version: int,
    *,
    confirmed: bool,
    charge: Callable[[], None] = lambda: None,
) -> Hint | None:
    """The hint for the position at `version`, or None while the solver works: ask again.

    `charge` counts against a rate limit. It is called once a position, however often one asks.
    """
    hint = _ask(player, game_id, version, confirmed, charge)
    waiting = Hint.objects.filter(pk=hint.pk, verdict="")
    if not hint.verdict and wait_briefly(lambda: not waiting.exists()):
        hint = _ask(player, game_id, version, confirmed, charge)
    if hint.verdict:
        return hint
    if is_overdue(hint.asked_at):
        waiting.delete()
        raise SolverAway
    return None


@transaction.atomic
def _ask(
    player: Player | None, game_id: UUID, version: int, confirmed: bool, charge: Callable[[], None]
) -> Hint:
    game = get_game(player, game_id, lock=True)
    if version != game.version:
        raise Stale(game)
    require_playable(game)
    require_confirmation(game, confirmed)
    hint = game.hints.filter(version=version).first()
    if hint is None:
        charge()
        hint = _new_hint(game)
    if hint.verdict and not hint.delivered_at:
        freeze(game)
        hint.delivered_at = timezone.now()
        hint.save(update_fields=["delivered_at"])
    return hint


def _new_hint(game: Game) -> Hint:
    hint = Hint(game=game, version=game.version, row=str(game.row))
    # A lost row always goes to the worker, which also finds where this game lost it.
    known = StoredVerdict.objects.filter(
        row=hint.row, goal=game.deal.goal, verdict=Verdict.REACHABLE
    ).first()
    if known:
        hint.verdict, hint.move, hint.piles = known.verdict, known.move, known.piles
    hint.save()
    if not known:
        wake("game.play.tasks.answer_hint", hint.pk)
    return hint
