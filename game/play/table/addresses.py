"""The game that a visitor sees at a table. A daily's is not stored until they act on it."""

from datetime import date
from uuid import UUID

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from common.limits import spend
from common.refusals import NotAllowed
from game.deals.dailies import get_daily
from game.deals.models import Daily
from game.play.exposures import is_exposed
from game.play.games import find_contest_game, get_game, open_contest
from game.play.kinds import kind_of
from game.play.models import Game, Player
from game.play.players import ensure_player, find_player
from game.rules import Level


def game_at_address(
    request: HttpRequest,
    game_id: UUID | None = None,
    day: date | None = None,
    level: Level | None = None,
) -> Game:
    """The game that a table's address names: by its id, or by its daily."""
    if game_id:
        return get_game(find_player(request), game_id)
    assert day
    assert level
    return daily_game(find_player(request), get_daily(day, level))


def daily_game(player: Player | None, daily: Daily) -> Game:
    if game := find_contest_game(player, daily):
        return game
    game = Game(deal=daily.deal, kind=Game.Kind.CONTEST if daily.is_open else Game.Kind.PRACTICE)
    game.assisted = is_exposed(player, daily.deal)
    # Or Django would ask Postgres for the entry of a game that it has never seen.
    Game._meta.get_field("entry").set_cached_value(game, None)
    return game


def is_stored(game: Game) -> bool:
    return not game._state.adding


def ensure_stored(request: HttpRequest, game: Game) -> Game:
    """The first action on a daily makes the player and the game."""
    if is_stored(game):
        return game
    assert game.contest
    spend(request, "new_game")
    return open_contest(ensure_player(request), game.contest)


def visitor_name(request: HttpRequest) -> str:
    """Whose moves the browser keeps. It is empty for someone of whom nothing is stored."""
    if request.user.is_authenticated:
        return f"user-{request.user.pk}"
    return f"guest-{guest.pk}" if (guest := find_player(request)) else ""


def require_same_visitor(request: HttpRequest, name: str) -> None:
    """A daily's address fits anyone, so moves that waited in a browser say whose they are.

    A newcomer's go to whoever they become, and a guest's follow their games to an account.
    """
    is_carried_over = name.startswith("guest-") and request.user.is_authenticated
    if name and name != visitor_name(request) and not is_carried_over:
        raise NotAllowed(_("You have signed in or out elsewhere. Reload the page."))


def table_url(game: Game, part: str = "") -> str:
    """The address of the game's page, or of a part such as `act` or `hint`."""
    suffix = f"-{part}" if part else ""
    if game.daily and not is_stored(game):
        return reverse(f"daily{suffix}", args=[game.daily.date, game.level])
    return reverse(f"game{suffix}", args=[game.id]) if part else kind_of(game).url(game)
