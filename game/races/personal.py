"""A player's races and challenges at sign-in, in their download and at their deletion."""

from collections.abc import Iterator
from typing import Any

from game.play.models import Player
from game.races.models import Challenge, Racer
from game.races.rounds import end_if_all_done_soon


def carry_over_places(guest: Player, account: Player, **kwargs: Any) -> None:
    """The account takes the guest's places under its own name, except where it has one already."""
    # Someone may host on one screen, and play on another as a guest.
    played = guest.racer_set.filter(plays=True).exclude(gone=Racer.Gone.REMOVED)
    account.racer_set.filter(race__in=played.values("race")).update(plays=True)
    racers = guest.racer_set.exclude(race__in=account.racer_set.values("race"))
    # Strangers keep the name that they know, and the account may have chosen to be hidden.
    racers.filter(race__is_public=False).update(nickname="")
    racers.update(player=account)
    entered = account.challenger_set.values("challenge")
    guest.challenger_set.exclude(challenge__in=entered).update(player=account, nickname="")
    Challenge.objects.filter(maker=guest).update(maker=account)


def export_races(player: Player | None) -> Iterator[dict[str, Any]]:
    racers = player.racer_set.select_related("race").order_by("pk") if player else None
    for racer in racers.iterator() if racers is not None else ():
        yield {
            "code": racer.race.code,
            "level": racer.race.level,
            "public": racer.race.is_public,
            "nickname": racer.nickname,
            "played": racer.plays,
            "gone": racer.gone,
            "place": racer.place,
            "joined_at": racer.joined_at,
            "seen_at": racer.seen_at,
        }


def export_challenges(player: Player | None) -> Iterator[dict[str, Any]]:
    if player is None:
        return
    nicknames = dict(player.challenger_set.values_list("challenge", "nickname"))
    theirs = Challenge.objects.filter(maker=player) | Challenge.objects.filter(pk__in=nicknames)
    for challenge in theirs.order_by("pk"):
        yield {
            "code": challenge.code,
            "closes_at": challenge.closes_at,
            "made": challenge.maker_id == player.pk,
            "started": challenge.pk in nicknames,
            "nickname": nicknames.get(challenge.pk, ""),
        }


def stop_waiting_for(player: Player) -> None:
    """Let a round end that waits only for this player, who is about to be deleted."""
    for racer in player.racer_set.filter(race__is_settled=False):
        end_if_all_done_soon(racer.race.current_id)
