import json
import re
from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest
from django.core.management import call_command
from django.urls import reverse

from common import outbox
from common.models import OutboxMessage
from game.play.models import Player
from game.races import challenges, events, lobbies, settling, weeklies
from game.races.models import Challenge
from leaderboard import tasks, upkeep
from leaderboard.chat.formats import Post, payload_for, service_of
from leaderboard.chat.models import Service, Webhook
from leaderboard.chat.webhooks import send_test
from leaderboard.leagues.organising import create_league
from leaderboard.profiles.privacy import export_for
from tests.common.web_service import web_service
from tests.helpers import NOON, run
from tests.leaderboard.builders import DAY, MONDAY, account, group_of, score, visitor, words
from tests.push.browsers import Browser
from tests.races.builders import fold, fresh, run_out, stay, stock_deals, weekly_for

__all__ = ["web_service"]

PATHS = {
    Service.SLACK: "/services/T0/B0/s3cret",
    Service.DISCORD: "/api/webhooks/1/s3cret",
    Service.TEAMS: "/powerautomate/direct/workflows/a1/triggers/manual/paths/invoke?sig=s3cret",
    Service.GOOGLE_CHAT: "/v1/spaces/A1/messages?key=k&token=s3cret",
}  # fmt: skip
HOSTILE = [
    "@everyone", "<!channel>", "<@U1>", "<users/all>", "<at>Bob</at>", "#general", "evil.example",
    "https://evil.example", "[x](https://evil.example)", '<a href="//evil.example">x</a>',
    "&lt;!here&gt;", "{{DATE(2020-01-01T00:00:00Z)}}",
]  # fmt: skip


@pytest.fixture
def group():
    return group_of("ada", "bob", "cy")


@pytest.fixture
def chat(group, web_service):
    """A Slack webhook that has taken its test."""
    connect(group, web_service.url + PATHS[Service.SLACK])
    assert len(sent(web_service)) == 1
    return web_service


def connect(group, address, **headers):
    url = reverse("connect-chat", args=[group.code])
    return visitor("ada").post(url, {"address": address}, follow=True, headers=headers)


def sent(service):
    """The text of each new Slack post."""
    outbox.send_waiting()
    bodies = [json.loads(post.body) for post in service.posts if "/services/" in post.path]
    service.posts.clear()
    texts = ("\n".join(block["text"]["text"] for block in body["blocks"]) for body in bodies)
    return [text.replace("\N{ZERO WIDTH SPACE}", "") for text in texts]


def tables_at(clock, moment, service):
    clock.move_to(moment, tick=False)
    tasks.close_group_tables()
    return sent(service)


def page(name, group, by="ada"):
    return visitor(by).get(reverse(name, args=[group.code]))


@pytest.mark.parametrize(
    ("origin", "path", "service"),
    [
        ("https://hooks.slack.com", PATHS["slack"], "slack"),
        ("https://discord.com", PATHS["discord"], "discord"),
        ("https://default1.2f.environment.api.powerplatform.com:443", PATHS["teams"], "teams"),
        ("https://chat.googleapis.com", PATHS["google"], "google"),
        ("http://hooks.slack.com", PATHS["slack"], None),
        ("https://hooks.slack.com.example", PATHS["slack"], None),
        ("https://hooks.slack.com@chat.example", PATHS["slack"], None),
        ("https://discord.com", PATHS["slack"], None),
        ("https://discord.com", "/channels/1/2", None),
        ("https://firm.webhook.office.com", "/webhookb2/a@b/IncomingWebhook/c/d", None),
    ],
)
def test_an_address_tells_its_service(origin, path, service):
    assert service_of(origin + path) == service


@pytest.mark.parametrize(
    ("service", "keys"),
    [
        ("slack", {"text", "blocks", "mrkdwn", "unfurl_links"}),
        ("discord", {"embeds", "allowed_mentions"}),
        ("teams", {"type", "attachments"}),
        ("google", {"cardsV2", "fallbackText"}),
    ],
)
def test_the_test_reaches_each_service_once_in_its_format(group, web_service, service, keys):
    assert "has not taken the test yet" in words(connect(group, web_service.url + PATHS[service]))
    outbox.send_waiting(), outbox.send_waiting()
    (post,) = web_service.posts
    assert (post.path, set(json.loads(post.body))) == (PATHS[service], keys)
    assert b"This is a test" in post.body
    assert "is taking the group’s posts" in words(page("group-settings", group))


@pytest.mark.parametrize("service", [*Service, None])
@pytest.mark.parametrize("name", HOSTILE)
def test_no_name_becomes_a_mention_or_a_link(service, name):
    post = Post(name, [f"1. {name}"], "Open", "OUR-LINK")
    text = json.dumps(payload_for(service, post), ensure_ascii=False) if service else post.as_text()
    text = re.sub(r'<OUR-LINK\|Open>|"http://adaptivecards[^"]*"', "", text).replace("\\", "")
    assert not re.search(r"<|@\w|#\w|evil\.e|://|&lt|\{\{D", text)


def test_discord_reads_no_markdown_in_a_name_and_renumbers_no_tie():
    payload = payload_for(Service.DISCORD, Post("_a_", ["1. [b](c)"], "Open", "/"))
    assert payload["embeds"][0]["description"] == "**\\_a\\_**\n1\\. \\[b\\]\\(c\\)\n[Open](/)"
    assert payload["allowed_mentions"] == {"parse": []}


def test_a_wrong_address_is_not_shown_and_replaces_nothing(group, chat):
    reply = connect(group, "https://chat.example/s3cret")
    assert "That is not the address" in words(reply)
    assert "s3cret" not in reply.text
    assert Webhook.objects.get().state == "working"


def test_a_day_is_posted_once_when_it_has_closed_and_holds_no_card(group, chat, clock):
    score("bob", 1, seconds=61), score("ada", 7), score("stranger", 1)
    assert tables_at(clock, NOON + DAY - timedelta(seconds=1), chat) == []
    (text,) = tables_at(clock, NOON + DAY, chat)
    assert text.splitlines()[1:-1] == ["Classic", "1. bob: 1 pile, 1:01", "2. ada: 7 piles, 1:40"]
    assert tables_at(clock, NOON + DAY, chat) == []
    assert tables_at(clock, NOON + 2 * DAY, chat) == []


def test_after_an_outage_the_week_is_posted_and_old_days_are_not(group, chat, clock):
    score("bob", 2)
    upkeep.recount_changed_results()
    (text,) = tables_at(clock, NOON + 9 * DAY, chat)
    assert "Week of" in text
    assert "1. bob: 10 points" in text


def test_a_league_has_its_weeks_and_its_final_table_posted(group, chat, clock):
    create_league(account("ada"), group.code, "Term", MONDAY, MONDAY + 8 * DAY)
    score("bob", 2), score("cy", 3)
    week, so_far = tables_at(clock, NOON + 7 * DAY, chat)
    assert week.startswith("Term: Week of")
    assert so_far.startswith("Term: Standings so far\n1. bob: 2 points\n2. cy: 1 point")
    (final,) = tables_at(clock, NOON + 9 * DAY, chat)
    assert final.startswith("Term: Final standings\n1. bob: 2 points")


def test_an_event_is_called_and_its_podium_posted_once_each(group, chat, clock):
    stock_deals()
    ada, bob = account("ada").player, account("bob").player
    race = weekly_for(ada, group.code).race_set.get()
    clock.move_to(race.starts_at - events.CALL, tick=False)
    events.run_events(), events.run_events()
    (call,) = sent(chat)
    assert "12:00 UTC" in call
    assert race.invitation in call
    clock.move_to(race.starts_at, tick=False)
    lobbies.join_race(race, ada), lobbies.join_race(race, bob), stay(race, ada, bob)
    events.run_events()
    clock.move_to(fresh(race).current.opens_at, tick=False)
    fold(race, ada, 9), fold(race, bob, 5)
    run_out(race, clock)
    settling.settle_races(), settling.settle_races()
    (podium,) = sent(chat)
    assert podium.startswith("Friday\n1. bob\n2. ada\n")


def test_posts_are_in_the_owners_language(group, web_service, clock):
    connect(group, web_service.url + PATHS["slack"], accept_language="de")
    sent(web_service)
    score("bob", 2)
    assert "2 Stapel" in tables_at(clock, NOON + DAY, web_service)[0]
    Player.objects.filter(user=account("ada")).update(preferences={"language": "en"})
    score("bob", 2)
    assert "2 piles" in tables_at(clock, NOON + 2 * DAY, web_service)[0]


@pytest.mark.parametrize("status", [302, 401, 404, 410])
def test_a_dead_address_is_switched_off_and_only_the_owner_told(group, chat, clock, status, caplog):
    Browser(chat).subscribe(account("ada").player)
    chat.status = status
    score("bob", 2)
    clock.move_to(NOON + DAY, tick=False)
    tasks.close_group_tables()
    assert "s3cret" not in str(OutboxMessage.objects.values_list("payload", flat=True)[0])
    outbox.send_waiting()
    assert len([post for post in chat.posts if "/services/" not in post.path]) == 1
    assert "switched off" in words(page("group", group))
    assert "switched off" not in words(page("group", group, by="bob"))
    assert f"HTTP {status}" in caplog.text
    assert "s3cret" not in caplog.text
    chat.posts.clear()
    score("bob", 2)
    assert tables_at(clock, NOON + 2 * DAY, chat) == []
    chat.status = 200
    visitor("ada").post(reverse("test-chat", args=[group.code]))
    assert (len(sent(chat)), Webhook.objects.get().state) == (1, "working")


def test_a_busy_service_is_tried_again(group, chat, clock):
    chat.status = 429
    score("bob", 2)
    first = tables_at(clock, NOON + DAY, chat)
    chat.status = 200
    assert tables_at(clock, NOON + DAY + timedelta(minutes=1), chat) == first != []
    assert not OutboxMessage.objects.exists()


def test_nothing_that_waited_is_posted_after_the_owner_stops(group, chat):
    for name in ("test-chat", "remove-chat"):
        visitor("ada").post(reverse(name, args=[group.code]))
    assert sent(chat) == []


def test_the_address_is_on_no_page_and_in_no_download(group, chat):
    pages = [page(name, group).text for name in ("group", "group-settings")]
    assert not any("s3cret" in text for text in [*pages, str(export_for(account("ada")))])


def test_members_and_invitees_are_told_and_otherwise_can_copy(group, chat):
    score("bob", 2)
    upkeep.recount_changed_results()
    told, invitation = "are posted to the group’s chat in Slack", f"/join/{group.invitation}/"
    assert told in words(visitor().get(invitation))
    assert told in (said := words(page("group", group, by="bob")))
    assert "Copy the standings" not in said
    Webhook.objects.all().delete()
    assert told not in (said := words(page("group", group, by="bob")))
    assert "Copy the standings" in said
    assert "1. bob: 10 points" in said


def test_a_weekly_challenge_is_called_in_its_own_zone_and_its_podium_posted(group, chat, clock):
    stock_deals()
    first = (NOON + DAY).astimezone(ZoneInfo("Asia/Kolkata"))
    weekly_for(account("ada").player, group.code, "challenge", first)
    clock.move_to(NOON + DAY, tick=False)
    weeklies.repeat_weeklies()
    (call,) = sent(chat)
    assert "17:30 IST" in call
    challenge = Challenge.objects.get()
    for name, moves in (("cy", 4), ("bob", 2)):
        game = challenges.start_challenge(challenge, account(name).player)
        run(game, *game.deal.solution[:moves])
    clock.move_to(challenge.closes_at, tick=False)
    settling.settle_races()
    (podium,) = sent(chat)
    assert podium.startswith("Friday\n1. cy\n2. bob\n")


@pytest.mark.parametrize(("is_rekeyed", "expected"), [(True, (1, "working")), (False, (0, "off"))])
def test_an_address_is_stored_encrypted_and_follows_a_rotated_key(
    group, chat, settings, is_rekeyed, expected
):
    assert "s3cret" not in Webhook.objects.get().address
    settings.SECRET_KEY_FALLBACKS, settings.SECRET_KEY = [settings.SECRET_KEY], "new" * 20
    if is_rekeyed:
        call_command("rekey")
    settings.SECRET_KEY_FALLBACKS = []
    send_test(group.owner, group.code)
    assert (len(sent(chat)), Webhook.objects.get().state) == expected
