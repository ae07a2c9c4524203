"""Asking for a hint. `answers` is the worker's half."""

from collections.abc import Callable

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from common.lookups import Lookup
from common.refusals import Protected
from common.waking import wake
from game.coach.models import Hint, StoredVerdict
from game.coach.waiting import SolverAway, is_overdue
from game.play.actions import require_playable
from game.play.exposures import record_exposure
from game.play.games import get_game
from game.play.kinds import kind_of
from game.play.models import Exposure, Game
from game.rules.suggestions import HAND_OVER_AT, suggest
from game.solver.verdicts import Verdict

# With this many waiting, an answer is far off, and quick polls would only slow everyone's moves.
LONG_QUEUE = 8
_waiting_hint = Lookup(Hint, ["game", "version", "verdict"])


def ask_hint(game: Game, version: int, *, charge: Callable[[], None] = lambda: None) -> Hint | None:
    """The hint for the position at `version`, or None while the solver works: ask again.

    `charge` counts against a rate limit. It is called once a position, however often one asks.
    """
    kind_of(game).require_help_allowed()
    require_playable(game, version)
    if game.is_sealed:
        return _suggestion(game)
    # Most calls only ask again, and while there is no answer they need no lock.
    hint = _waiting_hint(game.pk, version, "") or _ask(game, version, charge)
    if hint.verdict:
        return hint
    if is_overdue(hint.asked_at):
        Hint.objects.filter(pk=hint.pk, verdict="").delete()
        raise SolverAway
    return None


def is_queue_long() -> bool:
    return Hint.objects.filter(verdict="")[LONG_QUEUE - 1 :].exists()


def _suggestion(game: Game) -> Hint:
    """It is stored nowhere and is no help: anyone could work it out from the rules and clue."""
    if not kind_of(game).has_suggestions:
        raise Protected(_("Races and challenges have no hints."))
    has_handed_over = len(game.row) <= HAND_OVER_AT[game.level]
    move = None if has_handed_over else suggest(game.row, game.deal.clue)
    return Hint(verdict=Verdict.UNKNOWN, move=str(move or ""))


@transaction.atomic
def _ask(seen: Game, version: int, charge: Callable[[], None]) -> Hint:
    game = get_game(seen.player, seen.id, lock=True)
    require_playable(game, version)
    hint = game.hints.filter(version=version).first()
    if hint is None:
        charge()
        hint = _new_hint(game)
    if hint.verdict and not hint.delivered_at:
        record_exposure(game, Exposure.Kind.HINT)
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
        hint.proved = known.proved
    hint.save()
    if not known:
        wake("game.coach.tasks.answer_hint", hint.pk)
    return hint
