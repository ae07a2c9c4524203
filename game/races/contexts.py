"""What a race's pages are told: of the race as it runs, and of its results."""

from typing import Any

from django.urls import reverse
from django.utils import timezone

from game.play.models import Entry, Player
from game.races.access import host_of, racer_in, racers_of
from game.races.codes import key_for
from game.races.models import Race, Racer, State
from game.races.pulse import pulse_of
from game.races.settling import too_fast_in
from game.races.standings import standings_of
from game.ratings.ratings import changes_in
from game.rules import Level

PODIUM = 3


def live_context(race: Race, racer: Racer | None) -> dict[str, Any]:
    now, racers, level = timezone.now(), racers_of(race), Level(race.level)
    host = host_of(race, racers, now)
    me = racer if racer and not racer.gone else None
    pulse = pulse_of(race, racers, now)
    return {
        "race": race,
        "race_state": race.state_at(now),
        "level": level,
        "racers": racers,
        "racer": racer,
        "me": me,
        "host": host,
        "is_host": host is not None and host == me,
        "lanes": pulse["racers"],
        "live": {
            "pulse": {"now": now.timestamp(), "race": pulse},
            "pulseUrl": reverse("race-pulse", args=[race.code, key_for(race.code, "pulse")]),
            "hereUrl": me and reverse("race-here", args=[race.code]),
            "hereEvery": 4 if race.is_public and race.current is None else 25,
            "me": me.pk if me and me.plays and me in racers else None,
            "size": level.size,
            "goal": level.goal,
        },
    }


def way_back_context(race: Race, player: Player | None) -> dict[str, Any]:
    """While the race runs, a review or a replay listens for its next round."""
    if race.state == State.FINISHED:
        return {"race": race}
    return live_context(race, racer_in(race, player))


def results_context(race: Race, racer: Racer | None, racers: list[Racer]) -> dict[str, Any]:
    """For between the rounds and after the last."""
    standings = standings_of(race, racers)
    player_id = racer.player_id if racer else None
    own_games = Entry.results.filter(player=player_id, contest__round__race=race)
    games = dict(own_games.values_list("contest__round__number", "game")) if player_id else {}
    rounds = []
    for number in range(1, race.round_number + 1):
        scores = [(s, s.scores[number - 1]) for s in standings if not s.has_forfeited]
        moved = [(standing, score) for standing, score in scores if score.has_moved]
        winner, score = min(moved, key=lambda pair: pair[1][:2], default=(None, None))
        rounds.append(
            {"number": number, "winner": winner, "score": score, "game": games.get(number)}
        )
    context: dict[str, Any] = {
        "standings": standings,
        "podium": standings[:PODIUM],
        "own": next((each for each in standings if each.racer == racer), None),
        "rounds": rounds[::-1],
    }
    if race.is_public and race.state == State.FINISHED and race.current and player_id:
        context["change"] = changes_in(race.current).get(player_id)
        context["was_too_fast"] = player_id in too_fast_in(race.current)
    return context
