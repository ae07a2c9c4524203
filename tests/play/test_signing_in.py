"""What becomes of a guest's games at the pages for signing in and up."""

import itertools
from contextlib import contextmanager

import pytest
from django.db import OperationalError, connection

from game.play.exposures import reveal_to_staff
from game.play.models import Entry, Game, Player
from game.rules import Level
from tests.helpers import make_daily, make_player, play_daily
from tests.leaderboard.builders import visitor
from tests.sql import is_write

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]
PASSWORD = "a long way round"


def make_account(name):
    player = make_player(name)
    player.user.set_password(PASSWORD)
    player.user.save()
    return player


def sign_in(client, name, **options):
    return client.post("/accounts/login/", {"login": name, "password": PASSWORD}, **options)


def sign_up(client, name):
    return client.post("/accounts/signup/", {"username": name, "password1": PASSWORD})


@contextmanager
def failing_at_write(number):
    """Fails one statement that writes, and gives a list that then holds it."""
    writes, failed = itertools.count(), []

    def fail(execute, sql, *rest):
        if is_write(sql) and next(writes) == number:
            failed.append(sql)
            raise OperationalError("server closed the connection unexpectedly")
        return execute(sql, *rest)

    with connection.execute_wrapper(fail):
        yield failed


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("enter", [sign_in, sign_up])
def test_after_a_failure_at_any_write_the_games_are_the_guests_or_the_accounts(enter, clock):
    daily, owners = make_daily(), {}
    for number in itertools.count():
        name, game = f"player{number}x", play_daily(make_player(), daily, 51)
        if enter is sign_in:
            make_account(name)
        client = visitor(game.player)
        client.raise_request_exception = False
        with failing_at_write(number) as failed:
            enter(client, name)
        # A failure can leave the limiter's lock behind, until it expires.
        clock.shift(60)

        user = Player.objects.get(games=game).user
        assert Entry.objects.get(game=game).user == user
        if user:
            client = visitor()
            sign_in(client, name)
        assert client.get(f"/api/v1/games/{game.id}/").status_code == 200, failed
        if not failed:
            break
        owners[failed[0]] = "account" if user else "guest"

    def owner_after(statement):
        return {owner for sql, owner in owners.items() if sql.startswith(statement)}

    assert user.username == name
    assert owner_after('DELETE FROM "play_player"') == {"guest"}
    assert owner_after('UPDATE "django_session"') == {"account"}


@pytest.mark.parametrize(
    ("as_staff", "why"), [(False, "had already played this Classic deal"), (True, "as staff")]
)
def test_a_game_that_is_set_aside_is_explained_and_stays_in_view(as_staff, why):
    account, guest, daily = make_account("player1"), make_player(), make_daily()
    if as_staff:
        reveal_to_staff(account.user_id, daily.deal)
    else:
        play_daily(account, daily, 51)
    game = play_daily(guest, daily, 40)
    kept = play_daily(guest, make_daily(level=Level.RELAXED), 50)
    client = visitor(guest)

    page = sign_in(client, "player1", follow=True).text

    assert why in page
    assert page.count("It is kept in Saved games.") == 1
    saved = client.get("/games/").text
    assert f'href="/games/{game.id}/"' in saved
    assert saved.count("Played as a guest, not ranked") == 1
    assert why in client.get(f"/games/{game.id}/").text
    assert Game.objects.get(pk=kept.pk).is_ranked


def test_nothing_is_said_when_every_game_comes_along():
    make_account("player1")
    game = play_daily(make_player(), make_daily(), 40)

    page = sign_in(visitor(game.player), "player1", follow=True).text

    assert "Best: 40 piles" in page
    assert "not ranked" not in page
