"""A challenge: one deal, which each player starts when they like."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.profiles import profile_of
from common.refusals import NotAllowed, NotFound
from game.deals.models import Contest
from game.play.games import find_contest_game, lock_player, open_contest
from game.play.models import Entry, Game, Player
from game.play.players import find_player
from game.races.access import group_fields, oversees, require_unbanned
from game.races.codes import read_code
from game.races.models import MOST_PLAYERS, Challenge, Challenger
from game.races.names import listed, nickname_for, replace_nickname
from game.races.standings import keep_places, ranked
from game.races.stock import take_deal
from game.rules import Level

DEFAULTS: dict[str, Any] = {"level": Level.SPRINT.value, "hours": 24}


@dataclass
class ChallengeStanding:
    rank: int
    challenger: Challenger
    entry: Entry


@transaction.atomic
def create_challenge(
    player: Player, *, level: str, hours: int, group: str = "", name: str = ""
) -> Challenge:
    """A guest's nickname is optional here. It tells the others who sent the challenge."""
    require_unbanned(player)
    closes_at = timezone.now() + timedelta(hours=hours)
    challenge = add_challenge(level, closes_at, maker=player, **group_fields(player, group))
    if name and not player.user_id:
        nickname = nickname_for(player, name, challenge.challengers.all())
        challenge.challengers.create(player=player, nickname=nickname)
    return challenge


def add_challenge(level: str, closes_at: datetime, **fields: Any) -> Challenge:
    return Challenge.objects.create(
        kind=Contest.Kind.CHALLENGE,
        deal=take_deal(Level(level)),
        opens_at=timezone.now(),
        closes_at=closes_at,
        **fields,
    )


def visit_challenge(request: HttpRequest, code: str) -> Challenge:
    """Whoever has begun it is let in, whatever has become of its group."""
    challenge = Challenge.objects.select_related("deal").filter(code=read_code(code)).first()
    if challenge is None:
        raise NotFound(_("There is no such challenge. Check that you have the whole link."))
    if challenge.members_only and not find_contest_game(find_player(request), challenge):
        challenge.require_admitted(request.user.pk)
    return challenge


def sender_of(challenge: Challenge) -> str:
    """Its maker's name, if they have one that others may see."""
    if (maker := challenge.maker) is None:
        return ""
    if maker.user:
        return "" if profile_of(maker.user.pk).banned else maker.user.get_username()
    return (
        challenge.challengers.filter(player=maker).values_list("nickname", flat=True).first() or ""
    )


def renamable(challenge: Challenge, player: Player | None) -> list[Challenger]:
    """The guests whose nicknames this player may remove."""
    if player is None or not (challenge.maker_id == player.pk or oversees(player, challenge)):
        return []
    return list(
        challenge.challengers.filter(player__user=None).exclude(player=player).order_by("pk")
    )


def remove_nickname(challenge: Challenge, player: Player | None, challenger_id: str) -> None:
    guests = {str(each.pk): each for each in renamable(challenge, player)}
    if challenger_id not in guests:
        raise NotAllowed(_("Only whoever made the challenge can do that."))
    replace_nickname(guests[challenger_id])


@transaction.atomic
def start_challenge(challenge: Challenge, player: Player, name: str = "") -> Game:
    """Start or resume the player's game. Its clock starts now. After the close it is practice."""
    lock_player(player)
    if game := find_contest_game(player, challenge):
        return game
    challenge.require_admitted(player.user_id)
    require_unbanned(player)
    list(Challenge.objects.select_for_update(no_key=True).filter(pk=challenge.pk).values("pk"))
    others = challenge.challengers.all()
    if challenge.is_open and not others.filter(player=player).exists():
        if others.count() >= MOST_PLAYERS:
            full = _("This challenge is full: it holds %(most)d players.")
            raise NotAllowed(full % {"most": MOST_PLAYERS})
        nickname = nickname_for(player, name, others, among_strangers=challenge.is_listed)
        challenge.challengers.create(player=player, nickname=nickname)
    return open_contest(player, challenge, started_at=timezone.now())


def challenge_standings(challenge: Challenge) -> list[ChallengeStanding]:
    """The results, ranked as a daily's: fewest piles, then takebacks, then seconds."""
    people = {each.player_id: each for each in listed(challenge.challengers.all())}
    entries = list(Entry.results.filter(contest=challenge, player__in=people).order_by("pk"))
    standings = [
        ChallengeStanding(rank, people[entry.player_id], entry)
        for entry, rank in ranked(entries, lambda entry: entry.result or ())
    ]
    return keep_places(standings, lambda each: each.challenger.place, lambda each: True)
