"""A month of simulated play. It loads the solver, so only the `demo` command imports it.

The games happen in the past, which the play services rightly forbid, so their rows are written
here directly. The standings and the flag then come from the ordinary upkeep.
"""

import random
from collections.abc import Iterator
from datetime import date, datetime, timedelta

from django.contrib.auth import get_user_model
from django.db import transaction
from django.utils import timezone

from game.deals.days import last_closed_day, opens_at, today
from game.deals.dealing import deal_for_weekday
from game.deals.models import Daily, Deal
from game.play.models import Action, Game, Player, Result
from game.rules import Level, Move, Status, format_line
from leaderboard import groups, moderation, upkeep
from leaderboard.models import Group, Profile

DAYS = 30
ANIMALS = """
    otter heron badger wren lynx puffin marten stoat plover gecko ibis newt
    osprey vole tapir finch okapi quail shrew bison egret koala moose raven
"""
GROUP_SIZE = 6


def is_empty() -> bool:
    return not any(model.objects.exists() for model in (get_user_model(), Player, Deal))


@transaction.atomic
def fill() -> Group:
    chance = random.Random()
    first_day = today() - timedelta(days=DAYS - 1)
    dailies = [_daily(first_day + timedelta(days=n), lvl) for n in range(DAYS) for lvl in Level]
    players = [_player(f"sim-{animal}") for animal in ANIMALS.split()]
    for player in players:
        skill, keenness = chance.random(), chance.uniform(0.5, 1)
        for daily in dailies:
            if chance.random() < keenness:
                line = _line(daily.deal, skill, chance)
                _store(player, daily, line, list(_pauses(len(line), chance)), chance)
    _give_moderators_work(players[0], chance)
    upkeep.keep_up()
    return _group(players[:GROUP_SIZE], first_day)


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
    """The solver's line for as long as skill allows, then any move from near the right end."""
    line = list(deal.solution[: int(chance.uniform(0, 30 + 30 * skill))])
    row = deal.row.replay(line)
    while Level(deal.level).status(row) == Status.PLAYING:
        line.append(chance.choice(row.legal_moves()[-2:]))
        row = row.play(line[-1])
    return line


def _pauses(moves: int, chance: random.Random) -> Iterator[float]:
    pace = chance.uniform(2, 9)
    return (0.5 + chance.expovariate(1 / pace) for _ in range(moves))


def _store(
    player: Player, daily: Daily, line: list[Move], pauses: list[float], chance: random.Random
) -> None:
    """A finished game at a random time of its day, unless too little of today has passed."""
    room = min(timezone.now() - opens_at(daily.date), timedelta(days=1))
    room -= timedelta(seconds=sum(pauses))
    if room < timedelta(0):
        return
    at = opens_at(daily.date) + room * chance.random()
    game = Game(player=player, deal=daily.deal, daily=daily, ranked=True)
    doubt = chance.choice([0, 0.03, 0.15])
    log: list[Action] = []
    for cursor, (move, pause) in enumerate(zip(line, pauses, strict=True)):
        at += timedelta(seconds=pause)
        if cursor and chance.random() < doubt:
            _append(log, game, Action.Kind.UNDO, cursor - 1, at)
            _append(log, game, Action.Kind.REDO, cursor, at)
            game.takebacks += 1
        _append(log, game, Action.Kind.MOVE, cursor + 1, at, str(move))
    game.line, game.cursor = format_line(line), len(line)
    game.status = game.level.status(game.row)
    game.best_piles = game.unaided_piles = len(game.row)
    game.first_move_at, game.updated_at = log[0].at, at
    game.save()
    Action.objects.bulk_create(log)
    Result.objects.create(
        game=game,
        daily=daily,
        user_id=player.user_id,
        piles=game.best_piles,
        takebacks=game.takebacks,
        seconds=int((at - log[0].at).total_seconds()),
        version=game.version,
        updated_at=at,
    )


def _append(
    log: list[Action], game: Game, kind: Action.Kind, cursor: int, at: datetime, move: str = ""
) -> None:
    game.version += 1
    log.append(Action(game=game, version=game.version, kind=kind, move=move, cursor=cursor, at=at))


def _give_moderators_work(reporter: Player, chance: random.Random) -> None:
    hasty = _player("sim-too-quick")
    daily = Daily.objects.get(date=last_closed_day(), level=Level.CLASSIC)
    line = list(daily.deal.solution)
    _store(hasty, daily, line, [0.04] * len(line), chance)
    assert reporter.user_id
    assert hasty.user
    moderation.report_name(reporter.user_id, hasty.user, "A simulated report, for the demo.")


def _group(players: list[Player], first_day: date) -> Group:
    owner, *others = (player.user for player in players if player.user)
    group = Group.objects.create(name="Simulated friends", owner=owner, first_day=first_day)
    assert group.invitation
    for user in (owner, *others):
        groups.join(user, group.invitation)
    return group
