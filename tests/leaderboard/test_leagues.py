import csv
from datetime import timedelta
from io import StringIO

import pytest
from django.urls import reverse

from accounts import groups
from game.races import challenges, settling, weeklies
from game.races.models import Challenge, Race
from game.rules import Level
from leaderboard import upkeep
from leaderboard.leagues import counting
from leaderboard.leagues.models import League
from leaderboard.leagues.organising import change_league, create_league
from leaderboard.moderation import decisions
from leaderboard.profiles.privacy import export_for
from tests.helpers import NOON, run
from tests.leaderboard.builders import DAY, MONDAY, account, group_of, score, visitor, words
from tests.races.builders import fold, lobby, run_out, start, stock_deals, weekly_for

WEEK = 7 * DAY


@pytest.fixture
def group():
    return group_of("ada", "bob", "cy")


@pytest.fixture
def league(group):
    return create_league(account("ada"), group.code, "Spring term", MONDAY, MONDAY + 13 * DAY)


@pytest.fixture
def committed(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


@pytest.fixture
def admin(django_user_model):
    return django_user_model.objects.create_superuser("boss")


def play(**piles):
    entries = {name: score(name, count) for name, count in piles.items()}
    upkeep.recount_changed_results()
    return entries


def go_to(clock, moment):
    clock.move_to(moment, tick=False)
    counting.close_weeks()


def table(league, *week, by="ada"):
    url = reverse("league", args=[league.group.code, league.pk, *week])
    return [(line.rank, line.name, line.points) for line in visitor(by).get(url).context["lines"]]


def profile(name, by=None):
    return words(visitor(by).get(reverse("profile", args=[name])))


def test_a_daily_earns_a_point_and_one_for_each_member_beaten(league):
    play(ada=5, bob=5, cy=9, stranger=30)
    assert table(league) == [(1, "ada", 2), (1, "bob", 2), (3, "cy", 1)]
    score("cy", 3, level=Level.RELAXED)
    score("bob", 3, takebacks=1, level=Level.RELAXED)
    upkeep.recount_changed_results()
    assert table(league) == [(1, "bob", 3), (1, "cy", 3), (3, "ada", 2)]


def test_only_the_days_between_its_dates_count(group, clock):
    play(ada=1, bob=2)
    league = create_league(account("ada"), group.code, "Short", MONDAY + DAY, MONDAY + DAY)
    assert "has not begun" in words(visitor("bob").get(league.get_absolute_url()))
    for day, piles in ((1, {"bob": 1, "cy": 2}), (2, {"cy": 1, "ada": 2})):
        go_to(clock, NOON + day * DAY)
        play(**piles)
    assert table(league) == [(1, "bob", 2), (2, "cy", 1)]


def test_a_newcomer_counts_from_the_day_of_joining(league, clock, committed):
    play(ada=9, dee=1)
    go_to(clock, NOON + DAY)
    play(ada=9, dee=1)
    with committed():
        groups.join(account("dee"), league.group.invitation)
    assert table(league) == [(1, "ada", 2), (1, "dee", 2)]
    with committed():
        groups.leave(account("dee"), league.group.code)
    assert table(league) == [(1, "ada", 2)]


@pytest.mark.parametrize(
    ("is_event", "expected"), [(True, [(1, "bob", 2), (2, "ada", 1)]), (False, [])]
)
def test_an_event_counts_by_its_stored_places(league, clock, committed, is_event, expected):
    ada, bob = account("ada").player, account("bob").player
    race = start(lobby(ada, bob, group=league.group.code), ada, clock)
    fold(race, ada, 9), fold(race, bob, 5)
    if is_event:
        Race.objects.update(starts_at=NOON)
    run_out(race, clock)
    with committed():
        settling.settle_races()
    counting.recount_leagues(League.objects.all())
    assert table(league) == expected


def test_a_weekly_challenge_counts_even_after_its_weekly_is_stopped(league, clock, committed):
    stock_deals()
    weekly = weekly_for(account("ada").player, league.group.code, "challenge")
    clock.move_to(weekly.next_at, tick=False)
    weeklies.repeat_weeklies()
    challenge = Challenge.objects.get()
    for name, moves in (("cy", 4), ("bob", 2)):
        game = challenges.start_challenge(challenge, account(name).player, "")
        run(game, *game.deal.solution[:moves])
    weeklies.stop_weekly(account("ada"), weekly)
    clock.move_to(challenge.closes_at, tick=False)
    with committed():
        settling.settle_races()
    assert table(league) == [(1, "cy", 2), (2, "bob", 1)]


def test_wins_show_on_profiles_once_final_and_name_the_league_only_to_members(league, clock):
    play(ada=1, bob=2, cy=3)
    go_to(clock, NOON + WEEK - timedelta(seconds=1))
    assert "Won 1 week" not in profile("ada")
    go_to(clock, NOON + WEEK)
    play(bob=1, cy=2)
    assert "Won 1 week" in profile("ada")
    assert "Won the league" not in profile("bob")
    go_to(clock, NOON + 2 * WEEK)
    assert table(league, 2) == [(1, "bob", 2), (2, "cy", 1)]
    assert "Won the league Won 1 week" in profile("bob")
    assert "Spring term" not in profile("bob")
    assert "Spring term" in profile("bob", by="cy")
    assert "Leagues" not in profile("cy")
    assert [each["won"] for each in export_for(account("bob"))["leagues"]] == [False, True, True]


def test_playing_alone_wins_nothing(league, clock):
    play(ada=1)
    go_to(clock, NOON + 2 * WEEK)
    assert table(league) == [(1, "ada", 1)]
    assert "Leagues" not in profile("ada")


def test_a_final_table_outlasts_its_winners_leaving_and_deletion(league, clock, committed):
    play(bob=1, cy=2, ada=3)
    go_to(clock, NOON + 2 * WEEK)
    with committed():
        groups.leave(account("bob"), league.group.code)
    assert "Won the league" in profile("bob")
    account("bob").delete()
    counting.close_weeks()
    assert table(league) == [(2, "cy", 2), (3, "ada", 1)]
    assert "Won" not in profile("cy")


@pytest.mark.parametrize("weeks_later", [0, 2])
@pytest.mark.parametrize("kind", ["ban", "void"])
def test_a_ban_or_a_voiding_takes_the_result_off_until_reversed(
    league, clock, admin, kind, weeks_later
):
    entry = play(bob=1, cy=2, ada=3)["bob"]
    go_to(clock, NOON + weeks_later * WEEK)
    made = decisions.ban(admin, entry.user_id) if kind == "ban" else decisions.void(admin, entry)
    assert table(league) == [(1, "cy", 2), (2, "ada", 1)]
    assert ("Won the league" in profile("cy")) == bool(weeks_later)
    decisions.reverse(admin, made)
    assert table(league) == [(1, "bob", 3), (2, "cy", 2), (3, "ada", 1)]


def test_moving_the_end_keeps_final_weeks_and_moving_the_start_recounts(league, clock):
    play(bob=1, ada=2)
    go_to(clock, NOON + WEEK)
    play(ada=1, cy=2)
    groups.leave(account("bob"), league.group.code)
    change = [account("ada"), league.group.code, league.pk]
    change_league(*change, 0, "Longer", MONDAY, MONDAY + 30 * DAY)
    assert table(league, 1) == [(1, "bob", 2), (2, "ada", 1)]
    assert table(league) == [(1, "ada", 3), (2, "cy", 1)]
    change_league(*change, 1, "Later", MONDAY + DAY, MONDAY + 30 * DAY)
    assert table(league) == [(1, "ada", 2), (2, "cy", 1)]


@pytest.mark.parametrize(
    ("language", "delimiter", "heading"), [("en", ",", "Player"), ("de", ";", "Spieler")]
)
def test_the_csv_suits_its_reader_and_keeps_names_as_text(language, delimiter, heading):
    group = group_of("ada", "007")
    play(**{"007": 1, "ada": 2})
    league = create_league(account("ada"), group.code, "Term", MONDAY, MONDAY + WEEK)
    url = reverse("league-csv", args=[group.code, league.pk])
    text = (
        visitor("ada").get(url, headers={"Accept-Language": language}).content.decode("utf-8-sig")
    )
    headings, *rows = csv.reader(StringIO(text), delimiter=delimiter)
    assert headings[1].startswith(heading)
    assert rows == [["1", "'007", "2", "1", "2"], ["2", "ada", "1", "1", "1"]]


@pytest.mark.parametrize(
    ("first", "last", "said"),
    [
        (-1, 20, "when the group began"),
        (30, 20, "within a year after the first"),
        (30, 400, "within a year after the first"),
        (13, 20, "belong to Spring term"),
    ],
)
def test_wrong_days_come_back_with_what_was_typed(league, first, last, said):
    form = {"name": "Typed", "first_day": MONDAY + first * DAY, "last_day": MONDAY + last * DAY}
    page = visitor("ada").post(reverse("new-league", args=[league.group.code]), form)
    assert (page.status_code, League.objects.count()) == (400, 1)
    assert said in words(page)
    assert 'value="Typed"' in page.text


def test_an_edit_from_a_stale_tab_asks_first(league):
    url, client = reverse("edit-league", args=[league.group.code, league.pk]), visitor("ada")
    form = {"first_day": league.first_day, "last_day": league.last_day, "version": 0}
    assert client.post(url, form | {"name": "First"}).status_code == 302
    stale = client.post(url, form | {"name": "Second"})
    assert ("changed meanwhile" in words(stale), League.objects.get().name) == (True, "First")
    client.post(url, form | {"name": "Second", "version": stale.context["form"]["version"].value()})
    assert League.objects.get().name == "Second"


def test_another_groups_league_is_not_found(league):
    other = group_of("bob", name="Other")
    assert visitor("bob").get(reverse("league", args=[other.code, league.pk])).status_code == 404


def test_the_groups_page_shows_the_league_and_keeps_the_owners_controls_away(league):
    play(bob=1, ada=2)
    url, settings = (
        reverse(name, args=[league.group.code]) for name in ("group", "group-settings")
    )
    page = visitor("cy").get(url)
    assert "1. bob: 2 points\n2. ada: 1 point" in page.text
    assert settings not in page.text
    assert settings in visitor("ada").get(url).text
