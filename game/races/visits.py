"""From a code that a visitor sent to its race."""

from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from common.limits import refund, spend
from common.refusals import NotFound
from game.play.players import find_player
from game.races import codes
from game.races.access import find_race, no_such_race, racer_in
from game.races.events import advance
from game.races.models import Race, Racer
from game.races.presence import mark_present

# After this, an old code is worth nothing to someone who guesses it.
RESULTS_OPEN = timedelta(days=1)


def visit_race(request: HttpRequest, text: str) -> tuple[Race, Racer | None]:
    """The only way from a code to its race. It also notes that the visitor is still there."""
    code = codes.read_code(text)
    race = find_race(code)
    racer = racer_in(race, find_player(request)) if race else None
    if racer:
        mark_present(Racer.objects.filter(pk=racer.pk))
    else:
        _admit_outsider(request, code, race)
    if not (race := race and advance(race)):
        raise no_such_race()
    return race, racer


def _admit_outsider(request: HttpRequest, code: str, race: Race | None) -> None:
    is_invited = codes.is_key(request.GET.get("key", ""), code, "invitation")
    if not is_invited:
        # Past the limit a right code is refused too, or the replies would tell the two apart.
        spend(request, "race_code")
    if race is None and is_invited:
        raise NotFound(_("This race was called off, or nobody came."))
    if race is None or not (is_invited or race.members_only or race.is_listed or _is_recent(race)):
        raise no_such_race()
    if not is_invited:
        refund(request, "race_code")
    race.require_admitted(request.user.pk)


def _is_recent(race: Race) -> bool:
    return race.current is None or timezone.now() - race.current.closes_at < RESULTS_OPEN
