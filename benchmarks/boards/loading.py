"""Fills the database with simulated results, by SQL."""

import time
from contextlib import contextmanager
from datetime import timedelta

from django.contrib.auth import get_user_model
from django.core.management import call_command
from django.db import connection, transaction
from django.utils import timezone

from accounts.groups import MAX_MEMBERS
from accounts.models import Group, Membership, Profile
from game.deals.days import today
from game.deals.models import Daily
from game.play.models import Action, Entry, Game, Player
from game.rules import DAILY_LEVELS, Level
from leaderboard.moderation.models import Flag
from leaderboard.seasons.models import Progress
from leaderboard.seasons.standings import recount
from tests.helpers import make_daily

PLAYERS = 100_000
EARLIER_DAYS = 30
EARLIER_SHARE = 15  # Per cent of the players on each earlier daily: 900,000 results.
FULL, EMPTY = "accordion", "accordion_empty"


def sql(statement, *parameters):
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters or None)


def use_database(name):
    connection.close()
    connection.settings_dict["NAME"] = name


@contextmanager
def step(words):
    start = time.perf_counter()
    yield
    print(f"{words}: {time.perf_counter() - start:.0f} s", flush=True)


def prepare():
    call_command("collectstatic", interactive=False, verbosity=0)
    call_command("migrate", verbosity=0)
    if Progress.objects.exclude(counted_to=None).exists():
        use_database(EMPTY)
        call_command("migrate", verbosity=0)
        use_database(FULL)
        return
    for level in DAILY_LEVELS:
        make_daily(level=level, seed=f"today's {level}")
    sql(f"CREATE DATABASE {EMPTY} TEMPLATE {FULL}")
    # A busy day is the hard case: the planner has no statistics on it, and its rows are too new
    # to be read from an index alone. So nothing is vacuumed after today's results are loaded.
    sql("ALTER SYSTEM SET autovacuum = off")
    sql("SELECT pg_reload_conf()")
    with step("Loaded the players and 900,000 earlier results"):
        _load_players()
        for back in range(EARLIER_DAYS, 0, -1):
            for level in DAILY_LEVELS:
                _load_results(make_daily(today() - timedelta(days=back), level), EARLIER_SHARE)
    with step("Counted every standing from nothing"):
        _recount()
    sql("VACUUM ANALYZE")
    with step("Loaded and counted today's 100,000"):
        _load_results(Daily.objects.get(date=today(), level=Level.CLASSIC), 100)
        _recount(today())
    Progress.objects.update_or_create(pk=1, defaults={"counted_to": timezone.now()})


def _load_players():
    users = get_user_model()
    users.objects.bulk_create(
        (users(username=f"simulated-{n}", password="!") for n in range(PLAYERS)), batch_size=5000
    )
    accounts = f"{users._meta.db_table} account"
    _insert(Player, accounts, id="account.id", user_id="account.id", preferences="'{}'")
    sql("SELECT setval('play_player_id_seq', %s)", PLAYERS)
    _insert(Profile, f"{accounts} WHERE id %% 50 = 0", user_id="id", hidden="true")
    group = Group.objects.create(
        name="Simulated", owner_id=1, first_day=today() - timedelta(days=EARLIER_DAYS)
    )
    Membership.objects.bulk_create(
        Membership(group=group, user_id=n + 1, joined_on=group.first_day)
        for n in range(MAX_MEMBERS)
    )


@transaction.atomic
def _load_results(daily, share):
    """A game, its last action and its entry, for this share of the players in a random order."""
    sql("SET LOCAL session_replication_role = replica")  # No foreign key needs checking here.
    # Piles and takebacks are heaped near the best, as they are in play, so that ties abound.
    sql(
        """
        CREATE TEMPORARY TABLE played ON COMMIT DROP AS
        SELECT id AS player, uuidv7() AS game,
            %s + floor(-4 * ln(1 - random() * 0.9999))::int AS piles,
            floor(80 * random() ^ 4)::int AS takebacks,
            60 + floor(900 * random() ^ 2)::int AS seconds
        FROM (SELECT id FROM play_player WHERE (id + %s) %% 100 < %s ORDER BY random()) players
        """,
        daily.deal.goal,
        daily.pk * 7,
        share,
    )
    last = "now() - interval '1 minute'"
    _insert(
        Game,
        "played",
        id="game",
        player_id="player",
        deal_id=daily.deal_id,
        kind=f"'{Game.Kind.CONTEST}'",
        share_code="game",
    )
    _insert(Action, "played", game_id="game", version=1, kind="'move'", cursor=1, at=last)
    _insert(
        Entry,
        "played",
        game_id="game",
        contest_id=daily.pk,
        player_id="player",
        user_id="player",
        piles="piles",
        takebacks="takebacks",
        seconds="seconds",
        version=1,
        updated_at=last,
    )
    flagged = f"play_entry WHERE contest_id = {daily.pk} AND id %% 1000 = 0"
    _insert(Flag, flagged, entry_id="id")


def _insert(model, source, **expressions):
    """INSERT ... SELECT, with the model's defaults in the columns that are not given."""
    defaults = {
        field.column: field.get_default()
        for field in model._meta.concrete_fields
        if field.column not in expressions and not field.primary_key
    }
    columns = ", ".join(map(connection.ops.quote_name, [*expressions, *defaults]))
    values = ", ".join([*map(str, expressions.values()), *["%s"] * len(defaults)])
    table = model._meta.db_table
    sql(f"INSERT INTO {table} ({columns}) SELECT {values} FROM {source}", *defaults.values())


def _recount(*since):
    for first in range(1, PLAYERS, 1000):
        recount(range(first, first + 1000), *since)
