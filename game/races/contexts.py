"""What a race's pages are told: of the race as it runs, and of its results."""

from datetime import timedelta
from itertools import groupby
from typing import Any

from django.urls import reverse
from django.utils import timezone

from game.play.models import Entry, Player
from game.races.access import host_of, is_in_charge, racer_in, racers_of
from game.races.codes import key_for
from game.races.lobbies import removed_from
from game.races.models import Race, Racer, State
from game.races.presence import HEARTBEAT
from game.races.pulse import pulse_of
from game.races.settling import too_fast_in
from game.races.standings import Standing, field_size, standings_of
from game.ratings.races import changes_in
from game.rules import Level

PODIUM = 3
# So long after its end do a race's pages listen for a rematch.
REMATCH_WITHIN = timedelta(minutes=30)


def live_context(race: Race, racer: Racer | None) -> dict[str, Any]:
    now, racers, level = timezone.now(), racers_of(race), Level(race.level)
    is_host = is_in_charge(race, racer, racers)
    me = racer if racer and not racer.gone else None
    pulse = pulse_of(race, racers, now)
    return {
        "race": race,
        "race_state": race.state_at(now),
        "level": level,
        "racers": racers,
        "racer": racer,
        "me": me,
        "host": host_of(race, racers),
        "is_host": is_host,
        "removed": removed_from(race) if is_host else (),
        "lanes": pulse["racers"],
        "live": {
            "pulse": {"now": now.timestamp(), "race": pulse},
            "pulseUrl": reverse("race-pulse", args=[race.code, key_for(race.code, "pulse")]),
            "here": me and f"?racer={me.pk}&proof={key_for(race.code, f'racer {me.pk}')}",
            "hereEvery": HEARTBEAT.total_seconds(),
            "rematchWithin": REMATCH_WITHIN.total_seconds(),
            "invitation": race.invitation,
            "me": me.pk if me and me.plays and me in racers else None,
            "size": level.size,
            "goal": level.goal,
        },
    }


def way_back_context(race: Race, player: Player | None) -> dict[str, Any]:
    """A review or a replay listens for the race's next round, or for its rematch."""
    while race.rematch and racer_in(race.rematch, player):
        race = race.rematch
    if race.current and race.state == State.FINISHED:
        is_old = timezone.now() - race.current.closes_at > REMATCH_WITHIN
        if is_old or race.is_public or race.rematch:
            return {"race": race}
    return live_context(race, racer_in(race, player))


def results_context(race: Race, racer: Racer | None, racers: list[Racer]) -> dict[str, Any]:
    """For between the rounds and after the last."""
    standings = standings_of(race, racers)
    player_id = racer.player_id if racer else None
    own_games = Entry.results.filter(player=player_id, contest__round__race=race)
    games = dict(own_games.values_list("contest__round__number", "game")) if player_id else {}
    rounds = [
        {"number": number, "game": games.get(number), **_best_of_round(standings, number)}
        for number in range(race.round_number, 0, -1)
    ]
    placed = [each for each in standings if each.has_moved and each.rank <= PODIUM]
    context: dict[str, Any] = {
        "standings": standings,
        "has_anyone_moved": any(each.has_moved for each in standings),
        "winners": [each for each in placed if each.rank == 1],
        "podium": [list(equals) for _rank, equals in groupby(placed, lambda each: each.rank)],
        "field_size": field_size(each.rank for each in standings),
        "own": next((each for each in standings if each.racer == racer), None),
        "rounds": rounds,
    }
    if race.is_public and race.state == State.FINISHED and race.current and player_id:
        context["change"] = changes_in(race.current).get(player_id)
        context["was_too_fast"] = player_id in too_fast_in(race.current)
    return context


def _best_of_round(standings: list[Standing], number: int) -> dict[str, Any]:
    scores = [(each, each.scores[number - 1]) for each in standings if not each.has_forfeited]
    moved = [(standing, score) for standing, score in scores if score.has_moved]
    best = min((score for _standing, score in moved), default=None)
    equals = [standing for standing, score in moved if best and score[:2] == best[:2]]
    return {"best": equals, "score": best}
