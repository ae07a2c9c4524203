"""What brings a player back: the strip, saved days, the shared streak and the reminder."""

import re
from datetime import UTC, datetime

import pytest
from django.urls import reverse

from leaderboard.seasons.streaks import streak_from
from tests.helpers import make_player, play_daily
from tests.leaderboard.builders import DAY, MONDAY, daily_of, score, visitor, words


@pytest.mark.parametrize(
    ("days", "current", "has_saved_day"),
    [
        # The last mark is today. At noon, yesterday has just closed.
        ("xxxxxx", 6, False),
        ("xxxxxxx", 7, True),
        ("xxxxxx.x", 1, False),
        ("xxxxxxx.", 7, True),
        ("xxxxxxx..", 7, False),
        ("xxxxxxx...", 0, False),
        ("xxxxxxx.x", 8, False),
        ("xxxxxxx..x", 1, False),
        ("xxxxxxx.x.x", 1, False),
        ("xxxxxxx.xxxxxx", 13, False),
        ("xxxxxxx.xxxxxxx.x", 15, False),
        ("xxxxxxxxxxxxxx..x", 1, False),
    ],
)
def test_seven_days_in_a_row_earn_one_saved_day(days, current, has_saved_day):
    streak = streak_from(MONDAY - n * DAY for n, mark in enumerate(days[::-1]) if mark == "x")
    assert (streak.current, streak.has_saved_day) == (current, has_saved_day)


def test_the_profile_marks_the_day_that_was_covered():
    for back in [0, *range(2, 9)]:
        score("ada", 5, day=MONDAY - back * DAY)
    page = visitor().get(reverse("profile", args=["ada"]))
    assert page.context["streak"].covered == {MONDAY - DAY}
    assert page.text.count("missed, but the streak went on") == 1


def test_the_table_shows_the_streak_beside_any_offer():
    guest = make_player()
    score(guest, 4, day=MONDAY - DAY)
    score(guest, 40)
    page = visitor(guest).get("/classic/")
    assert 'class="offer"' in page.text
    assert "1-day streak" in words(page)


def test_an_open_daily_is_shared_with_its_number_and_the_streak(clock):
    player = score("ada", 4, day=MONDAY - DAY).player
    url = reverse("share-game", args=[play_daily(player, daily_of(), 1).id])
    assert re.search("Accordion #2, Classic .* 2-day streak", words(visitor("ada").get(url)))
    clock.shift(1.5 * DAY)
    assert "streak" not in words(visitor("ada").get(url))


def test_a_reminder_keeps_its_local_hour_when_the_clocks_change(clock):
    daily_of()
    clock.move_to(datetime(2041, 3, 9, 15, tzinfo=UTC), tick=False)
    page = visitor().get(reverse("reminder"), {"hour": 19, "zone": "America/New_York"})
    feed = visitor().get(page.context["address"])
    assert feed["Content-Type"] == "text/calendar; charset=utf-8"
    events = re.findall(r"DTSTART:(\w+)\r\n.*?SUMMARY:(.*?)\r\n", feed.text, re.S)
    assert events[:3] == [
        ("20410310T000000Z", "Accordion daily #7"),
        ("20410310T230000Z", "Accordion daily #7"),
        ("20410311T230000Z", "Accordion daily #8"),
    ]
    assert len(set(re.findall("UID:.*", feed.text))) == len(events) == 60
    assert not feed.cookies


def test_the_feeds_long_lines_are_folded_and_its_text_escaped(settings):
    settings.PUBLIC_URL = f"https://{'ä' * 60}.example.org/a,b"
    feed = visitor().get(reverse("reminder-feed")).content
    assert max(map(len, feed.split(b"\r\n"))) <= 75
    assert f"{'ä' * 60}.example.org/a\\,b/\r\n" in feed.decode().replace("\r\n ", "")


@pytest.mark.parametrize("query", [{"hour": 24}, {"hour": "\0"}, {"hour": 8, "zone": "../Mars"}])
@pytest.mark.parametrize("route", ["reminder", "reminder-feed"])
def test_a_bad_hour_or_zone_is_refused(route, query):
    assert visitor().get(reverse(route), query).status_code == 400
