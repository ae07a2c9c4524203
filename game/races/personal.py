"""A player's races and challenges at sign-in, in their download and at their deletion."""

from collections.abc import Iterator
from typing import Any

from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce

from accounts.models import Membership
from game.play.models import Game, Player
from game.races.lobbies import leave_race
from game.races.models import Challenge, Race, Racer, Round
from game.races.names import give_way_to
from game.races.rounds import end_if_all_done_soon


def carry_over_places(guest: Player, account: Player, **kwargs: Any) -> None:
    """The account takes the guest's places under its own name, except where it has one already."""
    # Someone may host on one screen, and play on another as a guest.
    played = guest.racer_set.filter(plays=True).exclude(gone=Racer.Gone.REMOVED)
    guests_place = played.filter(race=OuterRef("race")).values("place")
    account.racer_set.filter(race__in=played.values("race")).update(
        plays=True, place=Coalesce("place", Subquery(guests_place))
    )
    racers = guest.racer_set.exclude(race__in=account.racer_set.values("race"))
    # Strangers keep the name that they know, and the account may have chosen to be hidden.
    racers.filter(race__is_public=False, race__is_listed=False).update(nickname="")
    racers.update(player=account)
    entered = account.challenger_set.values("challenge")
    challengers = guest.challenger_set.exclude(challenge__in=entered)
    challengers.filter(challenge__is_listed=False).update(nickname="")
    challengers.update(player=account)
    Challenge.objects.filter(maker=guest).update(maker=account)
    assert account.user
    give_way_to(account.user)


def leave_groups_races(membership: Membership, **kwargs: Any) -> None:
    """Someone who is out of a group is out of its unfinished races. Their games stay theirs."""
    player = Player.objects.filter(user=membership.user_id).first()
    theirs = Race.objects.filter(group=membership.group_id, racers__player=player, is_settled=False)
    for race in theirs.order_by("pk") if player else ():
        leave_race(race, player)


def export_races(player: Player | None) -> Iterator[dict[str, Any]]:
    racers = player.racer_set.select_related("race").order_by("pk") if player else None
    for racer in racers.iterator() if racers is not None else ():
        yield {
            "code": racer.race.code,
            "title": racer.race.title,
            "level": racer.race.level,
            "public": racer.race.is_public,
            "nickname": racer.nickname,
            "played": racer.plays,
            "organiser": racer.is_organiser,
            "wants_reminder": racer.wants_reminder,
            "gone": racer.gone,
            "place": racer.place,
            "joined_at": racer.joined_at,
            "seen_at": racer.seen_at,
        }


def export_challenges(player: Player | None) -> Iterator[dict[str, Any]]:
    if player is None:
        return
    own = {each.challenge_id: each for each in player.challenger_set.all()}
    started = set(player.entries.filter(contest__in=own).values_list("contest", flat=True))
    theirs = Challenge.objects.filter(maker=player) | Challenge.objects.filter(pk__in=own)
    for challenge in theirs.order_by("pk"):
        challenger = own.get(challenge.pk)
        yield {
            "code": challenge.code,
            "closes_at": challenge.closes_at,
            "made": challenge.maker_id == player.pk,
            "started": challenge.pk in started,
            "nickname": challenger.nickname if challenger else "",
            "place": challenger and challenger.place,
        }


def contests_of(games: list[Game]) -> dict[int, dict[str, Any]]:
    """The race and round, or the challenge, that each of these games' deals was for."""
    deals = [game.deal_id for game in games]
    rounds = Round.objects.filter(deal__in=deals).values_list("deal", "race__code", "number")
    challenges = Challenge.objects.filter(deal__in=deals).values_list("deal", "code")
    found: dict[int, dict[str, Any]] = {
        deal: {"race": None, "round": None, "challenge": None} for deal in deals
    }
    for deal, code, number in rounds:
        found[deal] |= {"race": code, "round": number}
    for deal, code in challenges:
        found[deal]["challenge"] = code
    return found


def stop_waiting_for(player: Player) -> None:
    """Let a round end that waits only for this player, who is about to be deleted."""
    for racer in player.racer_set.filter(race__is_settled=False):
        end_if_all_done_soon(racer.race.current_id)
