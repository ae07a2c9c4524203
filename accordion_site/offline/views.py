"""The service worker, and the pages that exist for it. docs/offline.md says what it stores."""

import json
from collections.abc import Callable

from django.contrib.staticfiles.storage import staticfiles_storage
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accordion_site.offline import stock
from accordion_site.offline.contents import contents_for, todays_games, unfinished_games
from common.limits import spend
from common.refusals import NotFound
from game.deals.models import Deal
from game.play.models import Game, Player
from game.play.players import ensure_player, find_player
from game.play.preferences import preferences_of
from game.play.table.addresses import require_same_visitor
from game.play.table.commands import act_on_game, require_first_commands
from game.play.table.forms import read_commands, read_version
from game.play.table.stamps import make_stamp
from game.play.table.state import GameRecord, Table
from game.play.table.words import clue_lines
from game.rules import GameState, Level


@require_safe
@cache_control(no_cache=True)
def worker(request: HttpRequest) -> HttpResponse:
    """A worker controls only the addresses below its own, so this is no static file."""
    settings = {
        "version": site_version(),
        "contentsPath": reverse("offline-contents"),
        "fallbackPath": reverse("offline"),
    }
    script = render_to_string("offline/sw.js", {"settings": json.dumps(settings)})
    return HttpResponse(script, "text/javascript; charset=utf-8")


def site_version() -> str:
    """It changes with any static file."""
    return getattr(staticfiles_storage, "manifest_hash", "")


@require_safe
@never_cache
def contents(request: HttpRequest) -> JsonResponse:
    return JsonResponse(contents_for(request))


@require_safe
@never_cache
def fallback(request: HttpRequest) -> HttpResponse:
    """The worker shows it in place of any page that it cannot get."""
    player = find_player(request)
    games = todays_games(player) + unfinished_games(player)
    return render(request, "offline/fallback.html", {"games": games})


@require_safe
@never_cache
def stock_table(request: HttpRequest, find: Callable[[Player | None], list[Deal]]) -> HttpResponse:
    """One page carries a whole stock, and its script picks the deal."""
    if not (deals := find(find_player(request))):
        raise NotFound(_("The next deals are still being solved. Try again in a moment."))
    hides_clue = preferences_of(find_player(request))["hide_clue"]
    context = {"stock": [_stocked(deal, "" if hides_clue else deal.clue) for deal in deals]}
    return _table(deals[0]).page(request, "offline/table.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def act_on_deal(request: HttpRequest, deal_id: int) -> HttpResponse:
    """Commands that were made before their game was. The reply names the game's own address."""
    deal = Deal.objects.filter(pk=deal_id).first()
    if deal and (daily := deal.daily) and daily.has_begun:
        return act_on_game(request, day=daily.date, level=Level(daily.level))
    deal = stock.require_stockable(deal)
    require_same_visitor(request, request.POST.get("player", ""))
    game = stock.find_game(find_player(request), deal)
    if game is None and request.method != "POST":
        get_token(request)
        return _table(deal).reply(request)
    if game is None:
        unstored = Game(deal=deal, kind=Game.Kind.PRACTICE)
        require_first_commands(unstored, read_version(request.POST), read_commands(request.POST))
        spend(request, "new_game")
        game = stock.open_game(ensure_player(request), deal)
    return act_on_game(request, game_id=game.id)


def _table(deal: Deal) -> Table:
    return Table(
        position=GameState.at(Level(deal.level), deal.row),
        url=reverse("deal-act", args=[deal.pk]),
        record=GameRecord(deal_id=deal.pk, is_competing=False, elapsed=None, counts_down=False),
    )


def _stocked(deal: Deal, clue: str) -> dict[str, object]:
    practice = _("%(level)s practice") % {"level": Level(deal.level).label}
    aim = ngettext("Goal: %(count)s pile", "Goal: %(count)s piles", deal.goal)
    return {
        "title": _("Puzzle") if deal.use == Deal.Use.PUZZLE else practice,
        "aim": f"{aim % {'count': deal.goal}} · {clue_lines().get(clue, _('Not ranked'))}",
        "clue": clue,
        "deal": deal.pk,
        "cards": deal.cards,
        "goal": deal.goal,
        "url": reverse("deal-act", args=[deal.pk]),
        "stamp": make_stamp(deal.pk),
    }
