"""Loads a term of simulated results, and times the league's pages and recounts."""

import random
import statistics
import time
from datetime import date, timedelta
from functools import partial

from django.contrib.auth import get_user_model
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.urls import reverse

from accounts.groups import MAX_MEMBERS
from accounts.models import Group, Membership
from game.deals.days import today
from game.play.models import Entry, Game, Player
from game.rules import DAILY_LEVELS
from leaderboard.leagues.counting import recount_leagues
from leaderboard.leagues.models import League
from leaderboard.leagues.organising import create_league
from leaderboard.seasons.standings import recount
from tests.helpers import make_daily

DAYS = 91


def load_league():
    call_command("collectstatic", interactive=False, verbosity=0)
    call_command("migrate", verbosity=0)
    first_day, accounts = today() - timedelta(days=DAYS - 1), get_user_model()
    users = accounts.objects.bulk_create(
        accounts(username=f"simulated-{n}") for n in range(MAX_MEMBERS)
    )
    players = Player.objects.bulk_create(Player(user=user) for user in users)
    group = Group.objects.create(name="Simulated", owner=users[0], first_day=first_day)
    Membership.objects.bulk_create(
        Membership(group=group, user=user, joined_on=first_day) for user in users
    )
    chance = random.Random(0)
    for n in range(DAYS):
        for level in DAILY_LEVELS:
            _load_results(make_daily(first_day + timedelta(days=n), level), players, chance)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    recount([user.pk for user in users])
    return create_league(users[0], group.code, "Term", first_day, today() + timedelta(days=7))


def _load_results(daily, players, chance):
    games = Game.objects.bulk_create(
        Game(player=player, deal=daily.deal, kind=Game.Kind.CONTEST) for player in players
    )
    Entry.objects.bulk_create(
        Entry(
            game=game,
            contest=daily,
            player=game.player,
            user=game.player.user,
            piles=chance.randint(1, 15),
            takebacks=chance.randint(0, 9),
            seconds=chance.randint(60, 900),
        )
        for game in games
    )


def time_league(league):
    group, client = league.group, Client(headers={"Host": "127.0.0.1"})
    client.force_login(group.owner)

    def get(name, *arguments):
        assert client.get(reverse(name, args=arguments)).status_code == 200

    leagues = League.objects.all()
    calls = {
        "the league's page": (50, partial(get, "league", group.code, league.pk)),
        "its CSV": (20, partial(get, "league-csv", group.code, league.pk)),
        "the group's page": (20, partial(get, "group", group.code)),
        "control: the list of groups": (20, partial(get, "groups")),
        "a recount of the open weeks": (20, partial(recount_leagues, leagues)),
        "a recount of every week": (3, partial(recount_leagues, leagues, date.min)),
    }
    print(f"{'ms':30}  median  slowest")
    for label, (runs, call) in calls.items():
        times = [_milliseconds(call) for _ in range(runs + 1)][1:]
        print(f"{label:30}  {statistics.median(times):6.0f}  {max(times):7.0f}")


def _milliseconds(call):
    start = time.perf_counter()
    call()
    return 1000 * (time.perf_counter() - start)
