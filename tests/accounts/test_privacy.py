import json

import pytest
from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry
from django.core import serializers
from django.test import Client

from accordion_site.accounts import credentials
from accordion_site.accounts.models import PendingMail, User
from game.coach.hints import ask_hint
from game.play.models import Game, Player
from leaderboard import tasks
from leaderboard.groups import membership
from leaderboard.groups.models import Group
from tests.accounts.pages import PASSWORD, play, sign_in, sign_up, signed_in_as
from tests.helpers import answer_waiting, at_once, make_daily, make_player, play_daily


@pytest.fixture
def daily():
    return make_daily(seed=1)


def download(client):
    response = client.get("/accounts/data/")
    assert response["Content-Disposition"].startswith("attachment")
    return response.json()


def everything_stored():
    return "".join(serializers.serialize("json", m._base_manager.all()) for m in apps.get_models())


def test_the_download_holds_my_account_games_and_groups_and_no_secret(signed_in, ann, daily):
    play(signed_in, daily, 2)
    play_daily(make_player("someone else"), daily, 40)
    token = credentials.create_token(ann)
    membership.create_group(ann, "Aces")
    data = download(signed_in)
    assert (data["account"]["name"], data["account"]["email"]) == ("ann", "ann@example.com")
    assert data["leaderboards"]["groups"][0]["name"] == "Aces"
    [game] = data["games"]
    assert [action["move"] for action in game["log"]] == list(map(str, daily.deal.solution[:2]))
    assert (game["cards"], game["result"]["piles"]) == (daily.deal.cards, 50)
    for secret in [ann.password, token[:15], "someone else", str(daily.deal.solution[2])]:
        assert secret not in json.dumps(data)


def test_the_download_holds_a_hint_only_once_it_counts_as_help(client, daily, clock):
    clock.move_to(daily.closes_at, tick=False)
    play(client, daily, 40)
    game = Game.objects.get()
    ask_hint(game, game.version)
    answer_waiting()
    data = download(client)
    assert data["games"][0]["hints"] == data["help"] == []
    hint = ask_hint(game, game.version)
    data = download(client)
    assert data["games"][0]["hints"][0]["move"] == str(hint.move)
    assert [exposure["kind"] for exposure in data["help"]] == ["hint"]


def test_a_guest_downloads_and_deletes_their_data(client, daily):
    assert download(client)["games"] == []
    kept = play_daily(make_player(), daily, 50)
    play(client, daily, 2)
    assert len(download(client)["games"]) == 1
    client.get("/accounts/delete/")
    assert Game.objects.count() == 2
    client.post("/accounts/delete/")
    assert (Game.objects.get(), Player.objects.get()) == (kept, kept.player)
    assert download(client)["games"] == []


def test_deleting_an_account_needs_its_password(signed_in):
    assert "not your password" in signed_in.post("/accounts/delete/", {"password": "guess"}).text
    assert signed_in_as(signed_in) == "ann"


def test_deletion_leaves_no_trace_reaches_the_boards_and_hands_groups_over(client, daily):
    sign_up(client, "Leaver", email="leaver@example.com")
    leaver, heir, elsewhere = User.objects.get(), make_player("heir"), Client()
    sign_in(elsewhere, "Leaver")
    play(client, daily, 2)
    play_daily(heir, daily, 51)
    membership.create_group(leaver, "Alone")
    membership.join(heir.user, membership.create_group(leaver, "Aces").invitation)
    credentials.create_token(leaver)
    PendingMail.objects.create(recipients=[leaver.email], body="For Leaver")
    LogEntry.objects.log_actions(heir.user_id, [leaver], CHANGE)
    tasks.keep_up()
    pages = ["/leaderboard/", "/leaderboard/week/today/classic/", "/leaderboard/all-time/classic/"]
    assert all("Leaver" in Client().get(page).text for page in pages)

    client.post("/accounts/delete/", {"password": PASSWORD})

    assert "leaver" not in everything_stored().lower()
    assert not any("Leaver" in Client().get(page).text for page in pages)
    [line] = Client().get("/api/v1/leaderboards/today/classic/").json()["results"]
    assert (line["rank"], line["name"]) == (1, "heir")
    assert Group.objects.values_list("name", "owner").get() == ("Aces", heir.user_id)
    assert Game.objects.get().player == heir
    assert (signed_in_as(client), signed_in_as(elsewhere)) == (None, None)
    assert sign_up(Client(), "Leaver").status_code == 302


def test_staff_cannot_erase_their_changes_by_leaving(signed_in, ann, daily):
    LogEntry.objects.log_actions(ann.pk, [daily], CHANGE, "Swapped.")
    signed_in.post("/accounts/delete/", {"password": PASSWORD})
    change = LogEntry.objects.get()
    assert (change.user.username, change.user.is_active) == (f"Former staff ({ann.pk})", False)
    assert signed_in.get(f"/players/{change.user.username}/").status_code == 404


def test_the_only_admin_cannot_leave(signed_in, ann):
    User.objects.update(is_superuser=True, is_staff=True)
    assert "only admin" in signed_in.post("/accounts/delete/", {"password": PASSWORD}).text
    in_the_admin = signed_in.post(f"/admin/accounts/user/{ann.pk}/delete/", {"post": "yes"})
    assert "only admin" in in_the_admin.text
    User.objects.create_superuser("heir")
    signed_in.post("/accounts/delete/", {"password": PASSWORD})
    assert User.objects.get().username == "heir"


@pytest.mark.django_db(transaction=True)
def test_a_move_that_races_the_deletion_fails_neither(signed_in, ann, daily):
    game, tab = play(signed_in, daily, 1), Client()
    tab.force_login(ann)
    body = {"version": 1, "move": str(daily.deal.solution[1])}
    deleted, moved = at_once(
        lambda: signed_in.post("/accounts/delete/", {"password": PASSWORD}),
        lambda: tab.post(f"/api/v1/games/{game['id']}/moves/", body, "application/json"),
    )
    assert (deleted.status_code, Game.objects.count()) == (302, 0)
    assert moved.status_code in (200, 404)
