"""The game that a visitor sees at a daily, which is not stored until they act on it."""

from datetime import date

from django.urls import reverse

from game.deals.dailies import find_daily
from game.deals.models import Daily
from game.play.errors import NotFound
from game.play.games import find_daily_game, has_previewed
from game.play.models import Game, Player
from game.rules import Level


def get_daily(day: date, level: Level) -> Daily:
    if daily := find_daily(day, level):
        return daily
    raise NotFound("There is no daily for that day.")


def game_at(player: Player | None, daily: Daily) -> Game:
    return find_daily_game(player, daily) or Game(
        deal=daily.deal,
        daily=daily,
        ranked=daily.is_open,
        assisted=player is not None and has_previewed(player, daily.deal),
    )


def is_stored(game: Game) -> bool:
    return not game._state.adding


def page_url(game: Game) -> str:
    return _url(game, "daily", "game")


def action_url(game: Game) -> str:
    return _url(game, "daily-act", "game-act")


def _url(game: Game, by_date: str, by_id: str) -> str:
    if game.daily and not is_stored(game):
        return reverse(by_date, args=[game.daily.date, game.level])
    return reverse(by_id, args=[game.id])
