import pytest
from django.db import connection

from common.models import OutboxMessage
from tests.accounts.mail_server import MailServer
from tests.accounts.pages import link_in, sign_in, signed_in_as, use_reset_link
from tests.accounts.ways_in import (  # noqa: F401
    CHECK,
    code_of,
    provider,
    provider_server,
    via_provider,
)
from tests.races.builders import call
from tests.upgrade.format_2.released import RACES, SITE, OldGame, visitor
from tests.upgrade.jobs import run_job
from tests.upgrade.releases import cut_to

pytestmark = pytest.mark.usefixtures("upgraded")


def test_each_session_is_still_signed_in():
    names = {name: signed_in_as(visitor(name)) for name in SITE["sessions"]}
    assert names == {name: None if name == "guest" else name for name in SITE["sessions"]}


def test_an_old_token_opens_the_api():
    game = OldGame("open daily")
    reply = visitor("anyone").get(game.path, headers={"Authorization": f"Bearer {SITE['token']}"})
    assert cut_to(reply.json(), game.then) == game.then


def test_an_old_authenticator_app_is_still_asked_for_and_signs_in():
    client = visitor("anyone")
    assert sign_in(client, "app", SITE["password"]).url == CHECK
    client.post(CHECK, {"code": code_of(SITE["app"]["secret"])})
    assert signed_in_as(client) == "app"


def test_an_old_recovery_code_signs_in_unless_it_was_used():
    client = visitor("anyone")
    sign_in(client, "app", SITE["password"])
    assert "That code is wrong" in client.post(CHECK, {"code": SITE["app"]["used_code"]}).text
    client.post(CHECK, {"code": SITE["app"]["unused_codes"][0]})
    assert signed_in_as(client) == "app"


def test_an_old_link_to_the_provider_signs_in(provider, settings, monkeypatch):  # noqa: F811
    """The link names its issuer, so the stand-in answers for that name as a proxy."""
    monkeypatch.setenv("http_proxy", provider)
    monkeypatch.setenv("no_proxy", "")
    settings.OIDC_ISSUER, client = SITE["provider"]["issuer"], visitor("anyone")
    via_provider(client, SITE["provider"]["subject"])
    assert signed_in_as(client) == "linked"


def test_a_waiting_mail_is_sent_and_its_link_works(settings):
    with MailServer() as server:
        settings.EMAIL_HOST, settings.EMAIL_PORT = server.server_address
        settings.MAIL_ENABLED = True
        assert OutboxMessage.objects.get().account.username == "stranger"
        run_job("send_outbox")
    (mail,) = server.inbox
    assert ([mail["To"]], mail["Subject"]) == (SITE["mail"]["recipients"], SITE["mail"]["subject"])
    client = visitor("anyone")
    use_reset_link(client, link_in(mail.get_content()), "eight of hearts")
    assert signed_in_as(client) == "stranger"


def test_a_ban_still_holds():
    join = f"races/{RACES['lobby']}/join"
    assert "banned" in call(visitor("banned"), join).json()["error"]["message"]
    assert "Abuse." in visitor("admin").get("/admin/leaderboard/decision/").text


def test_hidden_and_banned_profiles_are_still_not_shown():
    client = visitor("stranger")
    statuses = [
        client.get(f"/players/{name}/").status_code for name in ("hidden", "banned", "host")
    ]
    assert statuses == [404, 404, 200]


def test_an_old_guest_brings_their_races_and_rating_to_an_account():
    guest = visitor("guest")
    before = guest.get("/api/v1/ratings/").json()["puzzles"]
    sign_in(guest, "stranger", SITE["password"])
    assert guest.get("/api/v1/ratings/").json()["puzzles"] == before
    standings = guest.get(f"/api/v1/races/{RACES['hosted']}/").json()["standings"]
    assert {each["name"] for each in standings} == {"host", "member", "stranger"}


def test_an_old_account_can_be_deleted_with_all_that_it_has():
    """A table that the upgrade left behind would still point at its rows, and refuse."""
    for name in ("host", "solver", "app"):
        visitor(name).post("/accounts/delete/", {"password": SITE["password"]})
        assert visitor("anyone").get(f"/players/{name}/").status_code == 404
    connection.check_constraints()
