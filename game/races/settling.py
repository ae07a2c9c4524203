"""The workers' part: places and ratings once a contest is over, and clearing what was abandoned."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from game.deals.models import Contest
from game.play.models import Entry, Game
from game.races.access import lock_race
from game.races.challenges import challenge_standings
from game.races.models import Challenge, Challenger, Race, Racer, Round, Spare, State
from game.races.presence import AWAY
from game.races.rounds import end_if_all_done
from game.races.signals import challenge_settled, race_settled
from game.races.standings import count_standings
from game.ratings.races import rate_race

# Nobody takes in a row and then moves faster than this. The time runs from when the cards were
# shown, so moves that a poor connection delivers together never look quick.
QUICKEST_LOOK, QUICKEST_MOVE = timedelta(seconds=1), timedelta(seconds=0.2)
SHORTEST_RUN = 6

IDLE_LOBBY = timedelta(days=1)
IDLE_RACE = timedelta(hours=2)
# The challenges that one call settles, so that a backlog keeps no other job waiting.
_BATCH = 50


def settle_races() -> None:
    now = timezone.now()
    unsettled = Race.objects.filter(is_settled=False)
    # A web process may have died between the last win and the end of its round.
    for race in unsettled.filter(current__closes_at__gt=now):
        assert race.current_id
        end_if_all_done(race.current_id)
    over = Q(current__closes_at__lte=timezone.now(), current__number__gte=F("round_count"))
    for race in unsettled.filter(over):
        settle_race(race)
    for challenge in Challenge.objects.filter(is_settled=False, closes_at__lte=now)[:_BATCH]:
        settle_challenge(challenge)


def settle_race(race: Race) -> None:
    """Store places and ratings, in repeatable steps whose separate locks cannot cross."""
    last = race.current
    assert last
    _await_moves(last)
    if race.is_public:
        _rate(race, last)
    with transaction.atomic():
        race = lock_race(race)
        if race.is_settled:
            return
        if race.starts_at:
            _forget_no_shows(race, race.starts_at)
        store_places(race)
        race.is_settled = True
        race.save(update_fields=["is_settled"])
        race.spares.update(race=None)
        race_settled.send(Race, race=race)


def _await_moves(contest: Contest) -> None:
    """A move that was made in time may not have been committed yet."""
    with transaction.atomic():
        list(Game.objects.filter(deal=contest.deal_id).select_for_update().values("pk"))


def _rate(race: Race, round_: Round) -> None:
    """A racer has an entry from the moment that they are given the cards."""
    saw_cards = set(round_.entries.values_list("player", flat=True)) - too_fast_in(round_)
    rated = {
        each.racer.player_id: each
        for each in count_standings(race)
        if each.racer.is_rated and each.racer.player_id in saw_cards
    }
    ranks = {player: each.rank for player, each in rated.items() if player}
    rate_race(round_, ranks, idle={player for player in ranks if not rated[player].has_moved})


def _forget_no_shows(race: Race, starts_at: datetime) -> None:
    """Someone who joined an event days ahead and never came is no part of its result."""
    played = Entry.objects.filter(contest__round__race=race).values("player")
    absent = race.racers.filter(seen_at__lt=starts_at - AWAY, gone="").exclude(player__in=played)
    # The organiser keeps the host's controls.
    absent.filter(is_organiser=True).update(plays=False)
    absent.filter(is_organiser=False).delete()


def store_places(race: Race) -> None:
    """The race must be locked. Playing alone, or without a move, earns no place."""
    standings = count_standings(race)
    for each in standings:
        each.racer.place = each.rank if len(standings) > 1 and each.has_moved else None
    race.racers.update(place=None)
    Racer.objects.bulk_update([each.racer for each in standings], ["place"])


def settle_challenge(challenge: Challenge) -> None:
    _await_moves(challenge)
    with transaction.atomic():
        unsettled = Challenge.objects.filter(pk=challenge.pk, is_settled=False)
        if not unsettled.select_for_update(no_key=True).values("pk"):
            return
        deal = challenge.deal
        if challenge.weekly_id and not Game.objects.filter(deal=deal).exists():
            challenge.delete()
            Spare.objects.create(deal=deal)
            return
        standings = challenge_standings(challenge)
        for each in standings:
            each.challenger.place = each.rank if len(standings) > 1 else None
        Challenger.objects.bulk_update([each.challenger for each in standings], ["place"])
        challenge.is_settled = True
        challenge.save(update_fields=["is_settled"])
        challenge_settled.send(Challenge, challenge=challenge)


def too_fast_in(round_: Round) -> set[int]:
    """The players who got somewhere in this round sooner than a person can."""
    moves = Entry.results.filter(contest=round_, game__log__cursor__gte=SHORTEST_RUN)
    return {
        player
        for player, made, at in moves.values_list("player", "game__log__cursor", "game__log__at")
        if at - round_.opens_at < QUICKEST_LOOK + made * QUICKEST_MOVE
    }


def clear_abandoned() -> None:
    """Delete idle lobbies, and finish a race that was left between rounds."""
    now = timezone.now()
    unsettled = Race.objects.filter(is_settled=False)
    lobbies = unsettled.filter(current=None, starts_at=None, created_at__lt=now - IDLE_LOBBY)
    halted = unsettled.filter(current__closes_at__lt=now - IDLE_RACE)
    for idle, since in ((lobbies, now - IDLE_LOBBY), (halted, now - IDLE_RACE)):
        for race in idle.exclude(racers__seen_at__gte=since):
            with transaction.atomic():
                race = lock_race(race)
                if race.racers.filter(seen_at__gte=since).exists():
                    continue
                if race.state == State.LOBBY:
                    race.delete()
                elif race.state == State.BETWEEN:
                    race.drop_later_rounds()
