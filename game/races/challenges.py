"""A challenge: one deal, which each player starts when they like."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from common.refusals import NotAllowed, NotFound
from game.deals.models import Contest
from game.play.games import find_contest_game, lock_player, open_contest
from game.play.models import Entry, Game, Player
from game.races.access import group_fields, require_unbanned
from game.races.codes import read_code
from game.races.models import MOST_PLAYERS, Challenge, Challenger
from game.races.names import listed, nickname_for
from game.races.standings import ranked
from game.races.stock import take_deal
from game.rules import Level

DEFAULTS: dict[str, Any] = {"level": Level.SPRINT.value, "hours": 24}


@dataclass(frozen=True)
class ChallengeStanding:
    rank: int
    challenger: Challenger
    entry: Entry


@transaction.atomic
def create_challenge(player: Player, *, level: str, hours: int, group: str = "") -> Challenge:
    require_unbanned(player)
    limits = group_fields(player, group)
    now = timezone.now()
    return Challenge.objects.create(
        kind=Contest.Kind.CHALLENGE,
        deal=take_deal(Level(level)),
        opens_at=now,
        closes_at=now + timedelta(hours=hours),
        maker=player,
        **limits,
    )


def visit_challenge(request: HttpRequest, code: str) -> Challenge:
    challenge = Challenge.objects.select_related("deal").filter(code=read_code(code)).first()
    if challenge is None:
        raise NotFound(_("There is no such challenge. Check that you have the whole link."))
    challenge.require_admitted(request.user.pk)
    return challenge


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
        challenge.challengers.create(player=player, nickname=nickname_for(player, name, others))
    return open_contest(player, challenge, started_at=timezone.now())


def challenge_standings(challenge: Challenge) -> list[ChallengeStanding]:
    """The results, ranked as a daily's: fewest piles, then takebacks, then seconds."""
    people = {each.player_id: each for each in listed(challenge.challengers.all())}
    entries = list(Entry.results.filter(contest=challenge, player__in=people).order_by("pk"))
    return [
        ChallengeStanding(rank, people[entry.player_id], entry)
        for entry, rank in ranked(entries, lambda entry: entry.result or ())
    ]
