import json
import re
import tracemalloc
from datetime import timedelta

import pytest
from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry
from django.core import serializers
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accordion_site.privacy import data as privacy
from accounts import credentials, groups
from accounts.models import Group, User
from common import outbox
from game.coach.hints import ask_hint
from game.play.models import Action, Game, Player
from leaderboard import tasks
from tests.accounts.pages import PASSWORD, play, sign_in, sign_up, signed_in_as
from tests.helpers import NOON, answer_waiting, at_once, make_daily, make_player, play_daily
from tests.leaderboard.builders import visitor
from tests.leaderboard.test_locks import race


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
    groups.create_group(ann, "Aces")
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
    assert client.get("/accounts/data/").url == "/accounts/"
    kept = play_daily(make_player(), daily, 50)
    play(client, daily, 2)
    assert len(download(client)["games"]) == 1
    client.get("/accounts/delete/")
    assert Game.objects.count() == 2
    client.post("/accounts/delete/")
    assert (Game.objects.get(), Player.objects.get()) == (kept, kept.player)
    assert client.get("/accounts/data/").url == "/accounts/"


def test_a_download_link_from_an_ended_session_gives_nobody_elses_data(signed_in, daily):
    link = re.search(r'href="(/accounts/data/[^"]*)"', signed_in.get("/accounts/").text)[1]
    assert signed_in.get(link).json()["account"]["name"] == "ann"
    signed_in.post("/accounts/logout/")
    play(signed_in, daily, 1)
    assert signed_in.get(link).url == "/accounts/login/?next=/accounts/"


def test_a_download_of_many_games_never_holds_them_all_in_memory(signed_in, ann, daily):
    player = Player.objects.create(user=ann)

    def peak_after_adding(count):
        games = Game.objects.bulk_create(
            Game(player=player, deal=daily.deal, kind=Game.Kind.PRACTICE) for _ in range(count)
        )
        Action.objects.bulk_create(
            Action(game=game, version=version, kind="move", move="7H>7C", cursor=1, at=NOON)
            for game in games
            for version in range(1, 6)
        )
        tracemalloc.start()
        try:
            for _ in signed_in.get("/accounts/data/").streaming_content:
                pass
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak_after_adding(250)  # The first request also loads modules and templates.
    # When the collector runs moves the peak by a megabyte or so. All at once take far more.
    assert peak_after_adding(750) < 4_000_000
    assert len(json.loads(signed_in.get("/accounts/data/").getvalue())["games"]) == 1000


@pytest.mark.django_db(transaction=True)
def test_a_request_that_the_deletion_overtakes_is_told_so(signed_in, monkeypatch):
    create = credentials.create_token

    def create_too_late(user):
        assert at_once(lambda: privacy.delete_account(User.objects.get())) == [None]
        return create(user)

    monkeypatch.setattr(credentials, "create_token", create_too_late)
    response = signed_in.post("/accounts/tokens/")
    assert (response.status_code, "just been deleted" in response.text) == (403, True)


def test_a_refused_bulk_deletion_deletes_and_logs_nothing(admin_client, ann):
    everyone = list(User.objects.values_list("pk", flat=True))
    form = {"action": "delete_selected", "_selected_action": everyone, "post": "yes"}
    assert "only admin" in admin_client.post("/admin/accounts/user/", form).text
    assert (User.objects.count(), LogEntry.objects.count()) == (2, 0)


def test_deleting_an_account_needs_its_password(signed_in):
    assert "not your password" in signed_in.post("/accounts/delete/", {"password": "guess"}).text
    assert signed_in_as(signed_in) == "ann"


def test_deletion_leaves_no_trace_reaches_the_boards_and_hands_groups_over(client, daily):
    sign_up(client, "Leaver", email="leaver@example.com")
    leaver, heir, elsewhere = User.objects.get(), make_player("heir"), Client()
    sign_in(elsewhere, "Leaver")
    play(client, daily, 2)
    play_daily(heir, daily, 51)
    groups.create_group(leaver, "Alone")
    groups.join(heir.user, groups.create_group(leaver, "Aces").invitation)
    credentials.create_token(leaver)
    outbox.enqueue("mail", {"to": [leaver.email]}, lifetime=timedelta(1), account_id=leaver.pk)
    LogEntry.objects.log_actions(heir.user_id, [leaver], CHANGE)
    tasks.recount_changed_results()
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
@pytest.mark.parametrize("move_is_first", [True, False])
def test_a_move_that_races_the_deletion_fails_neither(signed_in, ann, daily, move_is_first):
    game = play(signed_in, daily, 1)
    body = {"version": 1, "move": str(daily.deal.solution[1])}
    statuses = []

    def move():
        path = f"/api/v1/games/{game['id']}/moves/"
        statuses.append(signed_in.post(path, body, "application/json").status_code)

    def delete():
        privacy.delete_account(ann)

    assert (race(move, delete) if move_is_first else race(delete, move)) == (None, None)
    assert statuses == [200 if move_is_first else 404]
    assert (User.objects.count(), Game.objects.count()) == (0, 0)


def queries_with(games, daily, send):
    player = make_player()
    Game.objects.bulk_create(
        Game(player=player, deal=daily.deal, kind=Game.Kind.PRACTICE) for _ in range(games)
    )
    client = visitor(player)
    with CaptureQueriesContext(connection) as queries:
        assert send(client).status_code < 400
    return len(queries)


def test_a_download_reads_a_hundred_games_in_as_many_queries_as_one(daily):
    def get(client):
        reply = client.get("/accounts/data/")
        assert json.loads(reply.getvalue())["games"]
        return reply

    assert queries_with(100, daily, get) == queries_with(1, daily, get)


def test_a_deletion_takes_no_more_queries_for_more_games(daily):
    def delete(client):
        return client.post("/accounts/delete/")

    assert queries_with(300, daily, delete) == queries_with(1, daily, delete)
    assert not Game.objects.exists()
