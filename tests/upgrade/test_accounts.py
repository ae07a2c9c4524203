import pytest
from django.db import connection

from tests.upgrade.released import SITE, OldGame, cut_to, then_and_now, visitor

pytestmark = pytest.mark.usefixtures("upgraded")


def test_an_old_token_opens_the_api():
    game = OldGame("open")
    reply = visitor("anyone").get(game.path, headers={"Authorization": f"Bearer {SITE['token']}"})
    assert cut_to(reply.json(), game.then) == game.then


def test_an_old_guest_signs_in_with_an_old_password_and_keeps_their_games():
    game = OldGame("guest's daily")
    game.client.post("/accounts/login/", {"login": "renamed", "password": SITE["password"]})

    line = game.board_line()
    assert (line["name"], line["piles"]) == ("renamed", game.then["best_piles"])
    practice = OldGame("guest's practice")
    assert cut_to(visitor("renamed").get(practice.path).json(), practice.then) == practice.then


def test_an_old_guests_help_follows_them_into_an_account():
    game = OldGame("hints only")
    game.client.post("/accounts/signup/", {"username": "newcomer", "password1": SITE["password"]})
    assert "newcomer" in game.client.get("/accounts/").text
    game.improve()
    assert game.board_line() is None


def test_groups_keep_their_members():
    for name in ("winner", "regular", "reviewed"):
        then, now = then_and_now(name, "/groups/")
        assert now == then


@pytest.mark.parametrize(
    ("name", "curates", "moderates"),
    [
        ("admin", True, True),
        ("curator", True, False),
        ("moderator", False, True),
        ("regular", False, False),
    ],
)
def test_staff_keep_their_roles_and_gain_none(name, curates, moderates):
    client = visitor(name)
    assert (client.get("/admin/calendar/").status_code == 200) == curates
    assert (client.get("/admin/leaderboard/flag/").status_code == 200) == moderates


def test_an_old_account_can_be_deleted_with_all_that_it_has():
    """A table that the upgrade left behind would still point at its games, and refuse."""
    for name in ("hinted", "curator", "speedy"):
        visitor(name).post("/accounts/delete/", {"password": SITE["password"]})
        assert visitor("anyone").get(f"/players/{name}/").status_code == 404
    connection.check_constraints()
