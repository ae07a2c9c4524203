"""The fragment that a game's ending loads: the player's rank, streak and groups."""

from dataclasses import dataclass, replace
from datetime import date
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.groups import MAX_MEMBERS, groups_of
from accounts.models import Group
from common.refusals import NotFound
from game.deals.dailies import find_daily
from game.deals.models import Daily
from game.play.games import games_of
from game.play.models import Game, Player
from game.play.players import find_player
from game.rules import Level
from leaderboard.boards.addresses import Address
from leaderboard.boards.listing import still_playing, yet_to_play
from leaderboard.boards.orders import daily_board
from leaderboard.boards.own import Own, own_place, practice_place
from leaderboard.boards.ranking import Board, Listing
from leaderboard.boards.reasons import why_absent
from leaderboard.profiles.records import recent_rename
from leaderboard.seasons.reminders.offer import claim_offer
from leaderboard.seasons.streaks import streak_of_player

LEADERS = 3


@dataclass(frozen=True)
class GroupDay:
    group: Group
    url: str
    listings: list[Listing]
    """The leaders, and the player if they are further down."""
    played: int
    unfinished: set[int]
    still_playing: list[str]
    waiting_for: list[str]

    @property
    def not_shown(self) -> int:
        return self.played - len(self.listings)


def group_day(group: Group, daily: Daily, user_id: int | None) -> GroupDay:
    listings = daily_board(daily, group).page(1, MAX_MEMBERS).listings
    unfinished = still_playing(daily, listings)
    return GroupDay(
        group,
        Address("day", daily.date, Level(daily.level), group).url(),
        [
            *listings[:LEADERS],
            *(listing for listing in listings[LEADERS:] if listing.user_id == user_id),
        ],
        len(listings),
        unfinished,
        [listing.name for listing in listings if listing.user_id in unfinished],
        yet_to_play(group, daily),
    )


class EndingForm(forms.Form):
    practice = forms.UUIDField()
    """The game that has ended, if that is not the player's entry."""


def _place_of_game(player: Player | None, daily: Daily, board: Board, game_id: UUID | None) -> Own:
    """An ending gives its own game's rank, whatever else was played on those cards."""
    if game_id is None:
        return replace(own_place(player, daily, board), practice=None)
    games = games_of(player).filter(pk=game_id, deal=daily.deal_id, unaided_piles__isnull=False)
    game = games.exclude(kind=Game.Kind.CONTEST).first() if daily.is_closed else None
    return Own(practice=practice_place(game, board) if game else None)


@require_safe
@never_cache
def ending_rank(request: HttpRequest, day: date, level: Level) -> HttpResponse:
    daily = find_daily(day, level)
    if daily is None:
        raise NotFound(_("There is no such daily."))
    player, user = find_player(request), request.user
    asked = EndingForm(request.GET)
    game_id = asked.cleaned_data["practice"] if asked.is_valid() else None
    own = _place_of_game(player, daily, daily_board(daily), game_id)
    context = {
        "daily": daily,
        "own": own,
        "absence": own.would_be and why_absent(player, user.pk, level, (day, day), None),
        "place": own.place or own.would_be or own.practice,
        "streak": streak_of_player(player).current,
        "group_days": [group_day(group, daily, user.pk) for group in groups_of(user)],
        "offers_reminder": player and own.entry and claim_offer(player, daily),
        "renamed": recent_rename(user),
    }
    return render(request, "leaderboard/_ending.html", context)
