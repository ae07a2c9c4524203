"""Builders that put known deals and games in the database without running the solver."""

import itertools
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

from django.contrib.auth import get_user_model
from django.db import connection, transaction
from django.utils import timezone

from game.coach import tasks
from game.coach.models import Hint, Review
from game.deals.days import today
from game.deals.models import Contest, Daily, Deal
from game.play.actions import play_command, record_commands
from game.play.exposures import record_exposure
from game.play.games import open_contest
from game.play.models import Exposure, Player
from game.races.models import Challenge, Race, Round
from game.rules import DECK, LEAP, SLIDE, Command, Level, Move, Row, format_line

# A Monday noon to travel to. It is in the future, so Postgres agrees that the day has not begun.
NOON = datetime(2041, 3, 4, 12, tzinfo=UTC)

_seeds = itertools.count()


def winnable(seed, size=Level.CLASSIC.size):
    """A row of cards and a line that folds it into one pile, made by unplaying moves."""
    rng = random.Random(seed)
    unused = rng.sample(DECK, len(DECK))
    tops, line = [unused.pop()], []
    while len(tops) < size:
        covered = unused.pop(next(i for i, c in enumerate(unused) if any(map(c.matches, tops))))
        place = rng.choice([i for i, top in enumerate(tops) if top.matches(covered)])
        distance = rng.choice([d for d in (SLIDE, LEAP) if place + d <= len(tops)])
        moved, tops[place] = tops[place], covered
        tops.insert(place + distance, moved)
        line.insert(0, Move(moved, covered))
    return Row.deal(tops), line


def make_deal(level=Level.CLASSIC, *, seed=None, **fields):
    """A solved deal; `deal.solution` wins it. Give a seed where a test needs the same cards."""
    row, line = winnable(f"unseeded {next(_seeds)}" if seed is None else seed, Level(level).size)
    defaults = {
        "cards": str(row),
        "line": format_line(line[: len(row) - Level(level).goal]),
        "use": Deal.Use.RESERVED,
        "state": Deal.State.SOLVED,
        "casual_chance": 0.92 if level == Level.RELAXED else 0.0,
        "taught_chance": 0.4,
        "difficulty": "medium",
    }
    return Deal.objects.create(level=level, **defaults | fields)


def make_daily(day=None, level=Level.CLASSIC, *, seed=None, **fields):
    deal = make_deal(level, seed=seed)
    return Daily.objects.create(date=day or today(), level=level, deal=deal, **fields)


def make_contest(kind=Contest.Kind.ROUND, level=Level.SPRINT, *, seed=None):
    """A contest that is not a daily. It is open from now, for an hour."""
    now, deal = timezone.now(), make_deal(level, seed=seed)
    fields = {"kind": kind, "deal": deal, "opens_at": now, "closes_at": now + timedelta(hours=1)}
    if kind == Contest.Kind.CHALLENGE:
        return Challenge.objects.create(**fields)
    race = Race.objects.create(level=level, round_count=1, seconds=3600)
    race.current = Round.objects.create(race=race, number=1, **fields)
    race.save()
    return race.current


def make_player(name=None):
    """A guest or, given a name, an account with no usable password."""
    user = get_user_model().objects.create_user(name) if name else None
    return Player.objects.get_or_create(user=user)[0] if user else Player.objects.create()


def run(game, *commands):
    """Apply commands, or moves: the first as a page would, and the rest in one write."""
    if not commands:
        return game
    first, *rest = (each if isinstance(each, Command) else Command.move(each) for each in commands)
    with transaction.atomic():
        game = play_command(game.player, game.id, game.version, first)
        if rest:
            record_commands(game, [(command, timezone.now()) for command in rest])
    return game


def play_daily(player, daily, piles):
    """Follow the solver's line from the start until this many piles are left."""
    return run(open_contest(player, daily), *daily.deal.solution[: daily.deal.size - piles])


def play_until_stuck(game):
    """Always make the leftmost move. Use a seeded deal: a rare one is won this way."""
    state, commands = game.state, []
    while state.status == "playing":
        commands.append(Command.move(state.row.legal_moves()[0]))
        state = state.after(commands[-1])
    return run(game, *commands)


def give_help(game):
    """Leave the record that a delivered hint would."""
    record_exposure(game, Exposure.Kind.HINT)


def answer_waiting():
    """Do, here and now, what the hints worker would."""
    for hint in Hint.objects.filter(verdict=""):
        tasks.answer_hint(hint.pk)
    for review in Review.objects.filter(findings__isnull=True):
        tasks.answer_review(review.pk)


def in_a_thread(call, *arguments, timeout=None):
    """For a call that starts an event loop: Playwright may have left one running in this thread."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(call, *arguments).result(timeout)


def at_once(*calls):
    """Run each call in its own thread and connection. Gives what each returned or raised."""
    barrier = threading.Barrier(len(calls))

    def call_when_all_are_ready(call):
        try:
            connection.ensure_connection()
            barrier.wait(timeout=60)
            return call()
        except Exception as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(call_when_all_are_ready, calls))
