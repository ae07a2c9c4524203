"""What every screen in a race asks for once a second. It names no card and no move.

It is the same for everyone, so each web process builds it a few times a second at most, and needs
neither a session nor Redis to hand it out.
"""

import json
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from typing import Any

from django.utils import timezone

from game.races.access import find_race, host_of, racers_of
from game.races.events import advance
from game.races.models import Race, Racer, State
from game.races.standings import Standing, standings_in
from game.rules import Level

FRESH_SECONDS = 0.2


@dataclass
class _Cached:
    text: str | None = None
    built_at: float = 0
    lock: threading.Lock = field(default_factory=threading.Lock)


@lru_cache(maxsize=256)
def _cached(code: str) -> _Cached:
    return _Cached()


def shared_pulse(code: str) -> str | None:
    """The race's live state as JSON, or None if the race is gone.

    One thread builds it while the others hand out the last. Otherwise a busy server, on which a
    build outlasts its freshness, would do nothing but build.
    """
    cached = _cached(code)
    age = abs(timezone.now().timestamp() - cached.built_at)
    if age >= FRESH_SECONDS and cached.lock.acquire(blocking=cached.text is None):
        try:
            cached.text = _build(code)
            cached.built_at = timezone.now().timestamp()
        finally:
            cached.lock.release()
    return cached.text and f'{{"now": {timezone.now().timestamp()}, "race": {cached.text}}}'


def _build(code: str) -> str | None:
    race = find_race(code)
    race = race and advance(race)
    return json.dumps(pulse_of(race, racers_of(race), timezone.now())) if race else None


def pulse_of(race: Race, racers: Sequence[Racer], now: datetime) -> dict[str, Any]:
    state, host = race.state_at(now), host_of(race, racers)
    rounds = [race.current] if race.current and state == State.PLAYING else []
    # A page is loaded again when this changes. The cards come to a countdown without that.
    scene = f"{state} {race.round_number} {host and host.pk} {race.is_public and race.is_settled}"
    if state == State.LOBBY:
        scene += f" {race.level} {race.round_count} {race.seconds}"
    elif state in (State.COUNTDOWN, State.PLAYING):
        scene = f"round {race.round_number}"
    return {
        "at": now.timestamp(),
        "scene": scene,
        "opensAt": race.current and race.current.opens_at.timestamp(),
        "closesAt": race.current and race.current.closes_at.timestamp(),
        "dueAt": (due := race.next_round_at) and due.timestamp(),
        "rematch": race.rematch and race.rematch.invitation,
        "racers": [_lane(race, each) for each in standings_in(race, rounds, racers, now)],
    }


def _lane(race: Race, standing: Standing) -> dict[str, Any]:
    racer, level = standing.racer, Level(race.level)
    best = standing.piles or level.size
    is_out = bool(racer.gone) or (
        racer.out_of_id is not None and racer.out_of_id == race.current_id
    )
    return {
        "id": racer.pk,
        "name": racer.name,
        "rank": standing.rank,
        "piles": standing.scores[0].showing if standing.scores else level.size,
        "best": best,
        "status": "won" if best == level.goal else "out" if is_out else "",
    }
