"""Every route, asked by every kind of visitor. A new route fails until it is listed here."""

import copy
import re
from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.contrib.auth import get_user_model
from django.db import connection, transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from accordion_site.owner.identity.memory import remember_identity
from accordion_site.owner.models import Identity
from game.coach.reviews import ask_review
from game.deals.models import Deal
from game.play.games import practise_deal
from leaderboard.chat.models import Webhook
from leaderboard.leagues.organising import create_league
from leaderboard.moderation import decisions
from tests.curation.helpers import staff
from tests.featured.builders import make_featured
from tests.helpers import NOON, answer_waiting, make_daily, make_deal, make_player, play_daily, run
from tests.leaderboard.builders import account, group_of, visitor
from tests.runs.builders import scored
from tests.sql import is_write

STAFF = {"curator", "moderator", "admin"}
ACCOUNTS = {"stranger", "member", "owner", *STAFF}
EVERYONE = {"nobody", "guest", *ACCOUNTS}

ADMITTED = [
    (
        EVERYONE,
        """home classic relaxed daily daily-act daily-hint daily-solution practice preferences
        switch-preference
        tutorial lesson skip-tutorial how-to-play questions tips archive archive-month bests
        saved-games shared-deal clock manifest accent
        leaderboard daily-board week-board month-board
        all-time-board ending-rank result-replay profile groups invitation privacy
        account-settings account-download
        account-delete account_signup account_login account_logout account_inactive
        account_reset_password account_reset_password_done account_reset_password_from_key
        api-docs api:schema api:daily api:games api:statistics api:streak api:groups
        api:daily-board api:week-board api:month-board api:all-time-board api:ratings
        reminder reminder-feed rating-board about robots sitemap
        series feed daily-picture embed featured-puzzle""",
    ),
    (
        ACCOUNTS,
        """set-listing report-name account-password account-email account-tokens
        account-revoke-token""",
    ),
    ({"member", "owner"}, "group leave-group league league-csv"),
    (
        {"owner"},
        """game game-act game-hint game-again review play-on game-solution share-game api:game
        api:moves api:undo api:redo api:restart api:hint api:review rename-group
        replace-invitation revoke-invitation delete-group remove-member hand-over-group
        group-settings new-league edit-league delete-league connect-chat test-chat remove-chat
        remove-game review-question review-win""",
    ),
    (STAFF, "admin:index admin:jsi18n admin:password_change_done"),
    (
        {"curator", "admin"},
        """admin:calendar admin:day admin:day-retitle admin:day-replace admin:day-swap
        admin:day-release admin:candidates admin:candidates-ask admin:candidates-progress
        admin:candidates-reject admin:plan admin:deal admin:deal-reveal admin:deal-clue
        admin:import admin:export admin:puzzle admin:verdicts admin:embed
        admin:history""",
    ),
    (
        {"moderator", "admin"},
        """admin:leaderboard_flag_changelist admin:leaderboard_decision_changelist
        admin:moderate-player admin:decide-player admin:moderate-replay admin:decide-result
        admin:clear-run admin:reverse-decision admin:app_list""",
    ),
    (
        {"admin"},
        """admin:accounts_user_changelist admin:accounts_user_grant admin:accounts_user_reset
        admin:accounts_user_change admin:accounts_user_history admin:accounts_user_delete
        admin:auth_group_changelist admin:auth_group_add admin:auth_group_change
        admin:auth_group_history admin:auth_group_delete admin:identity""",
    ),
    # The last three are not found until the owner sets them, which tests/owner does.
    (
        set(),
        "admin:accounts_user_add admin:autocomplete admin:view_on_site terms logo metrics",
    ),
]
EXPECTED = {name: who for who, names in ADMITTED for name in names.split()}
# They only lead to the site's own pages for signing in and out and for changing a password.
SIGNPOSTS = {"admin:login", "admin:logout", "admin:password_change"}
REFUSALS = {401, 403, 404, 405}
DAY = timedelta(days=1)


# These need a world of their own, so each has its own test_routes.py.
APART = (
    "accordion_site.offline",
    "accounts.confirming",
    "accounts.factors",
    "accounts.provider",
    "accounts.renaming",
    "allauth.mfa",
    "game.races",
    "game.puzzles.course",
    "game.puzzles",
    "game.runs",
    "leaderboard.runs",
)


def routes(patterns=None, namespace="", package=None):
    """Each named route of one of those packages, or of all others, with its arguments' names."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(pattern, URLResolver):
            inner = f"{pattern.namespace}:" if pattern.namespace else ""
            yield from routes(pattern.url_patterns, namespace + inner, package)
        elif pattern.name and namespace + pattern.name not in SIGNPOSTS:
            home = next((p for p in APART if pattern.lookup_str.startswith(p)), None)
            if package == home:
                yield namespace + pattern.name, list(pattern.pattern.regex.groupindex)


class World:
    """The owner has a game, a group and a result on a closed daily. Tomorrow has a deal."""

    def __init__(self, clock):
        closed = NOON - 2 * DAY
        clock.move_to(closed, tick=False)
        owner = account("owner")
        entry = play_daily(owner.player, make_daily(title="Royal week"), 50).entry
        self.daily_game_id = entry.game_id
        group = group_of("owner", "member")
        league = create_league(owner, group.code, "Term", closed.date(), NOON.date())
        Webhook.objects.create(group=group, service="slack", language="en", posted_to=NOON.date())
        clock.move_to(NOON, tick=False)
        for day in (closed, NOON + DAY):
            make_featured(day.date())
        self.open, self.future = make_daily(), make_daily(NOON.date() + DAY)
        deal = make_deal(use=Deal.Use.PRACTICE)
        game = run(practise_deal(owner.player, deal), *deal.solution[:2])
        for _ in range(2):
            ask_review(owner.player, game.id)
            answer_waiting()

        admin = get_user_model().objects.create_superuser("admin")
        self.visitors = {
            "nobody": Client(),
            "guest": visitor(make_player()),
            **{name: visitor(name) for name in ("stranger", "member", "owner", "admin")},
            **{role.lower(): staff(role.lower(), role) for role in ("Curator", "Moderator")},
        }
        self.body = {"version": game.version, "move": str(deal.solution[2]), "name": "New name"}
        self.arguments = {
            "game_id": game.id,
            "day": closed.date(),
            "level": "classic",
            "year": NOON.year,
            "month": NOON.month,
            "number": 1,
            "deal_code": deal.code,
            "share_code": game.share_code,
            "name": "owner",
            "code": group.code,
            "league_id": league.pk,
            "invitation": group.invitation,
            "membership_id": group.memberships.get(user=account("member")).pk,
            "pool": "puzzles",
            "digest": "0",
            "digits": "aa3300",
            "picture": "mark.webp",
            "key": "none",
            "uidb36": "1",
            "user_id": owner.pk,
            "entry_id": entry.pk,
            "run_id": scored(owner.player, 9, is_too_fast=True).id,
            "decision_id": decisions.ban(admin, account("banned").pk).pk,
            "content_type_id": 0,
            "app_label": "leaderboard",
        }

    def url(self, name, needed, **changes):
        user, role = self.arguments["user_id"], self.visitors["curator"].user.groups.get().pk
        values = {
            "pk": user if "user" in name else self.future.deal_id,
            "object_id": role if "group" in name else user,
            **self.arguments,
            # Only a daily's game can be shared.
            **({"game_id": self.daily_game_id} if name == "share-game" else {}),
            **changes,
        }
        return reverse(name, kwargs={argument: values[argument] for argument in needed})

    def ask(self, who, url):
        """The replies to a GET and a POST, each with the statements that wrote. Both are undone."""
        client = self.visitors[who]
        json = {"content_type": "application/json"} if url.startswith("/api/") else {}
        for send in (lambda: client.get(url), lambda: client.post(url, self.body, **json)):
            cookies = copy.deepcopy(client.cookies)
            with transaction.atomic(), changes_made() as written:
                response = send()
                transaction.set_rollback(True)
            client.cookies = cookies
            yield response, written


@contextmanager
def changes_made():
    written = []

    def note(execute, sql, *rest):
        if is_a_change(sql):
            written.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        yield written


def is_a_change(sql):
    is_bookkeeping = re.search('django_session|stack_cacheentry|SET "last_seen"', sql)
    return is_write(sql) and not is_bookkeeping


def is_refusal(response):
    to_sign_in = re.match(r"/(accounts|admin)/login/", response.get("Location", ""))
    return response.status_code in REFUSALS or bool(to_sign_in)


def can_be_framed(response):
    return "frame-ancestors 'none'" not in response["Content-Security-Policy"]


def shows(response, deal):
    """Whether the reply holds the deal's first cards, drawn or written."""
    if response.get("Content-Type") == "image/png":
        return False
    found = re.findall(r"rank-(\w) suit-(\w)", response.text) or re.findall(
        r"\b([2-9TJQKA])([CDHS])\b", response.text
    )
    return deal.cards[:23] in " ".join(map("".join, found))


@pytest.fixture
def world(db, time_machine):
    yield World(time_machine)
    # The admin's save of the identity is rolled back, but this process remembers it.
    remember_identity(Identity(pk=1))


def test_each_route_admits_exactly_whom_it_should(world):
    admitted = {}
    for name, needed in routes():
        admitted.setdefault(name, set())
        for who in EVERYONE:
            replies = list(world.ask(who, world.url(name, needed)))
            (_, written_by_looking), _ = replies
            assert not written_by_looking, (name, who)
            for response, written in replies:
                assert response.status_code < 500, (name, who)
                assert not shows(response, world.future.deal), (name, who)
                # The metrics are answered before any middleware, and are no page.
                assert name in {"embed", "metrics"} or not can_be_framed(response), (name, who)
                if is_refusal(response):
                    assert not written, (name, who)
                else:
                    admitted[name].add(who)
    assert admitted == EXPECTED


def test_no_route_opens_a_future_day_outside_the_admin(world):
    dated = [route for route in routes() if "day" in route[1] and "admin:" not in route[0]]
    assert len(dated) > 10
    for name, needed in dated:
        for who in EVERYONE:
            for response, _ in world.ask(who, world.url(name, needed, day=world.future.date)):
                assert response.status_code in {404, 405}, (name, who)


@pytest.mark.parametrize("path", ["/", "/api/v1/dailies/today/classic/"])
def test_control_a_deal_that_is_shown_is_noticed(world, path):
    assert shows(Client().get(path), world.open.deal)


def test_control_a_change_is_noticed(world):
    _, (_, written) = world.ask("owner", world.url("game-act", ["game_id"]))
    assert written
