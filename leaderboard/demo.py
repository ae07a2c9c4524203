"""A month of simulated play. It loads the solver, so only the `demo` command imports it.

The games are recorded as any game is, with times in the past.
The standings and the flag then come from the ordinary upkeep.
"""

import random
from collections.abc import Iterator
from datetime import date, datetime, timedelta

from django.contrib.auth import get_user_model
from django.db import transaction
from django.utils import timezone

from accounts import groups
from accounts.models import Group, Profile
from game.deals.days import last_closed_day, today
from game.deals.dealing import deal_for_weekday
from game.deals.models import Daily, Deal
from game.play.actions import record_commands
from game.play.games import enter_contest
from game.play.models import Player
from game.puzzles.demo import add_puzzles
from game.races.models import Challenge, Race
from game.rules import DAILY_LEVELS, REDO, UNDO, Command, Level, Move, Status
from game.solver.search import solve
from leaderboard import upkeep
from leaderboard.demo_races import add_races
from leaderboard.leagues.organising import create_league
from leaderboard.moderation import decisions
from leaderboard.runs.demo import add_runs

DAYS = 30
ANIMALS = """
    otter heron badger wren lynx puffin marten stoat plover gecko ibis newt
    osprey vole tapir finch okapi quail shrew bison egret koala moose raven
"""
GROUP_SIZE = 6
# Or their openings would be the solver's, and be flagged.
OWN_OPENING = 4


def is_empty() -> bool:
    return not any(model.objects.exists() for model in (get_user_model(), Player, Deal))


@transaction.atomic
def fill() -> tuple[Group, Race, Challenge]:
    chance = random.Random()
    first_day = today() - timedelta(days=DAYS - 1)
    dailies = [
        _daily(first_day + timedelta(days=n), lvl) for n in range(DAYS) for lvl in DAILY_LEVELS
    ]
    players = [_player(f"sim-{animal}") for animal in ANIMALS.split()]
    for player in players:
        skill, keenness = chance.random(), chance.uniform(0.5, 1)
        for daily in dailies:
            if chance.random() < keenness:
                line = _line(daily.deal, skill, chance)
                _play(player, daily, line, list(_pauses(len(line), chance)), chance)
    _give_moderators_work(players[0], chance)
    add_puzzles(players)
    add_runs(players)
    upkeep.recount_changed_results()
    group = _group(players[:GROUP_SIZE], first_day)
    race, challenge = add_races(players[:GROUP_SIZE], group)
    _add_leagues(group)
    return group, race, challenge


def _daily(day: date, level: Level) -> Daily:
    deal = deal_for_weekday(level, day.weekday())
    deal.save()
    return Daily.objects.create(date=day, level=level, deal=deal)


def _player(name: str) -> Player:
    """An account with no usable password, so that nobody can sign in as it."""
    user = get_user_model().objects.create_user(name)
    Profile.objects.create(user=user, simulated=True)
    return Player.objects.create(user=user)


def _line(deal: Deal, skill: float, chance: random.Random) -> list[Move]:
    """A few moves of their own, the solver's for as long as skill allows, then any on the right."""
    line: list[Move] = []
    for _ in range(OWN_OPENING):
        moves = deal.row.replay(line).legal_moves()
        line += chance.sample(moves, min(len(moves), 1))
    best = solve(deal.row.replay(line), deal.goal, seconds=0.05).moves
    line += best[: int(chance.uniform(0, 28 + 28 * skill))]
    row = deal.row.replay(line)
    while Level(deal.level).status(row) == Status.PLAYING:
        line.append(chance.choice(row.legal_moves()[-2:]))
        row = row.play(line[-1])
    return line


def _pauses(moves: int, chance: random.Random) -> Iterator[float]:
    pace = chance.uniform(2, 9)
    return (0.5 + chance.expovariate(1 / pace) for _ in range(moves))


def _play(
    player: Player, daily: Daily, line: list[Move], pauses: list[float], chance: random.Random
) -> None:
    """A finished game at a random time of its day, unless too little of today has passed."""
    room = min(timezone.now() - daily.opens_at, timedelta(days=1))
    room -= timedelta(seconds=sum(pauses))
    if room < timedelta(0):
        return
    at = daily.opens_at + room * chance.random()
    doubt = chance.choice([0, 0.03, 0.15])
    commands: list[tuple[Command, datetime]] = []
    for move, pause in zip(line, pauses, strict=True):
        at += timedelta(seconds=pause)
        if commands and chance.random() < doubt:
            commands += [(UNDO, at), (REDO, at)]
        commands.append((Command.move(move), at))
    record_commands(enter_contest(player, daily), commands)


def _give_moderators_work(reporter: Player, chance: random.Random) -> None:
    hasty = _player("sim-too-quick")
    daily = Daily.objects.get(date=last_closed_day(), level=Level.CLASSIC)
    line = list(daily.deal.solution)
    _play(hasty, daily, line, [0.04] * len(line), chance)
    assert reporter.user_id
    assert hasty.user
    decisions.report_name(reporter.user_id, hasty.user, "A simulated report, for the demo.")


def _group(players: list[Player], first_day: date) -> Group:
    owner, *others = (player.user for player in players if player.user)
    group = Group.objects.create(name="Simulated friends", owner=owner, first_day=first_day)
    assert group.invitation
    for user in (owner, *others):
        groups.join(user, group.invitation)
    group.memberships.update(joined_on=first_day)
    return group


def _add_leagues(group: Group) -> None:
    """One that has a winner, and one that is being played."""
    change = group.first_day + timedelta(days=DAYS // 2)
    eve, end = change - timedelta(days=1), change + timedelta(weeks=8)
    create_league(group.owner, group.code, "Simulated first term", group.first_day, eve)
    create_league(group.owner, group.code, "Simulated second term", change, end)
