"""How a round's cards reach everyone at once.

During the countdown each racer loads the table with its cards face down. At the start only the
cards are fetched, which is quick enough for a crowd, and the first move then makes the game.
"""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from common.lookups import Lookup
from common.refusals import NotFound, Protected
from game.play.games import find_contest_game
from game.play.kinds import TimeUp
from game.play.players import find_player
from game.play.table import addresses
from game.play.table.commands import act_on_game
from game.play.table.state import GameRecord, Table
from game.races.access import no_such_race, require_racer
from game.races.codes import is_key, key_for
from game.races.contexts import live_context
from game.races.models import Race, Racer, Round
from game.races.rounds import game_in
from game.rules import GameState, Level, Row

# A crowd's first moves all come within a second or two.
_round_of_racer = Lookup(Round, ["race__code", "number", "race__racers__player"], ("race", "deal"))


def show_countdown(request: HttpRequest, race: Race, racer: Racer, round_: Round) -> HttpResponse:
    level, address = Level(race.level), [race.code, round_.number]
    table = Table(
        position=GameState.at(level, Row.deal(())),
        url=reverse("round-act", args=address),
        parts={"note": render_to_string("races/_note.html", {"level": level})},
        record=GameRecord(
            deal_id=round_.deal_id,
            clue=round_.deal.clue,
            is_competing=True,
            elapsed=0,
            counts_down=True,
        ),
    )
    key = key_for(race.code, f"cards {round_.number}")
    cards_url = reverse("round-cards", args=[*address, key])
    context = live_context(race, racer) | {"cards_url": cards_url}
    return table.page(request, "races/round.html", context)


@require_safe
@never_cache
def cards(request: HttpRequest, code: str, number: int, key: str) -> HttpResponse:
    """Only a racer's countdown page has the key."""
    if not is_key(key, code, f"cards {number}"):
        raise no_such_race()
    found = Round.objects.filter(race__code=code, number=number)
    columns = ["deal__cards", "opens_at", "closes_at", "race__is_public"]
    row, opens_at, closes_at, is_public = found.values_list(*columns).get()
    if (now := timezone.now()) < opens_at:
        raise Protected(_("The round has not started yet."))
    if is_public:
        # Only those who were given the cards are rated, so here the game is made before a move.
        round_ = found.get()
        game_in(round_, require_racer(round_.race, find_player(request)))
    return JsonResponse({"cards": row, "closesIn": (closes_at - now).total_seconds()})


@require_http_methods(["GET", "HEAD", "POST"])
def act_in_round(request: HttpRequest, code: str, number: int) -> HttpResponse:
    """The table's first request in a round. Its reply names the game's own address."""
    player = find_player(request)
    round_ = _round_of_racer(code, number, player.pk) if player else None
    if round_ is None or not round_.has_begun:
        raise NotFound(_("There is no such round of yours."))
    if "player" in request.POST and not find_contest_game(player, round_):
        addresses.require_same_visitor(request, request.POST["player"])
    game = game_in(round_, require_racer(round_.race, player))
    if game is None:
        raise TimeUp(_("Time is up. Moves no longer count."))
    return act_on_game(request, game_id=game.id)
