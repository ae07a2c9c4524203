"""A finished race, an open challenge and weekly events among the demo's simulated players."""

import calendar
import random
from collections.abc import Sequence
from datetime import datetime, time, timedelta

from django.utils import timezone

from accounts.models import Group
from game.deals.models import Contest
from game.play.actions import record_commands
from game.play.games import enter_contest
from game.play.models import Player
from game.races import challenges, lobbies, stock
from game.races.models import Challenge, Race, Strength, Weekly
from game.races.rivals import write_script
from game.races.rounds import add_round
from game.races.settling import settle_race
from game.races.weeklies import schedule_next
from game.rules import RESTART, Command, Level, parse_line

ROUNDS, SECONDS = 3, 120
_BETWEEN_STARTS = timedelta(seconds=SECONDS + 30)


def add_races(players: Sequence[Player], group: Group) -> tuple[Race, Challenge]:
    """Call it in a transaction, with members of the group. Anyone may open either by its link."""
    chance = random.Random()
    for _ in range(2 * ROUNDS + 2):
        stock.add_spare(stock.new_deal(Level.SPRINT))
    # The group's page lists only what is limited to the group, so it gets one of each too.
    _race(players, group.code, chance)
    _challenge(players, group.code, chance)
    _weekly_race(group, "Friday race", time(12, 30))
    _weekly_race(None, "Open Friday", time(19))
    return _race(players, "", chance), _challenge(players, "", chance)


def _weekly_race(group: Group | None, title: str, at: time) -> None:
    weekly = Weekly(
        group=group,
        kind=Weekly.Kind.RACE,
        title=title,
        level=Level.SPRINT,
        round_count=ROUNDS,
        seconds=SECONDS,
        hours=challenges.DEFAULTS["hours"],
        weekday=calendar.FRIDAY,
        time=at,
        zone=timezone.get_default_timezone_name(),
    )
    schedule_next(weekly, timezone.now())


def _race(players: Sequence[Player], group: str, chance: random.Random) -> Race:
    race = lobbies.create_race(
        players[0], level=Level.SPRINT, rounds=ROUNDS, seconds=SECONDS, group=group
    )
    for player in players[1:]:
        lobbies.join_race(race, player)
    for left in range(ROUNDS, 0, -1):
        round_ = add_round(race, -left * _BETWEEN_STARTS)
        for player in players:
            _play(player, round_, round_.opens_at, chance)
    settle_race(race)
    return race


def _challenge(players: Sequence[Player], group: str, chance: random.Random) -> Challenge:
    challenge = challenges.create_challenge(players[0], level=Level.SPRINT, hours=168, group=group)
    challenge.opens_at = timezone.now() - _BETWEEN_STARTS
    challenge.save(update_fields=["opens_at"])
    for player in players[:-1]:
        challenge.challengers.create(player=player)
        _play(player, challenge, challenge.opens_at, chance)
    return challenge


def _play(player: Player, contest: Contest, start: datetime, chance: random.Random) -> None:
    script = write_script(contest.deal, chance.choice(list(Strength)), SECONDS, chance)
    commands = [
        (Command.move(parse_line(line)[-1]) if line else RESTART, start + timedelta(seconds=at))
        for at, line in script
    ]
    record_commands(enter_contest(player, contest, started_at=start), commands)
