from datetime import date, timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.urls import reverse

from common.refusals import Illegal
from game.curation import schedule, week
from game.curation.models import Batch, Candidate
from game.deals import stocking
from game.deals.models import Daily, Deal
from game.rules import DAILY_LEVELS, Level, format_line
from game.solver import bands
from tests.curation.helpers import DEAD_DEAL, day, make_candidate, text_of
from tests.helpers import NOON, at_once, make_daily, make_deal, make_player, play_daily
from tests.pages import visible_text


def look(client, offset):
    return client.get(reverse("admin:day", args=[day(offset), "classic"]))


def post(client, action, offset, page=None, **data):
    """Send one of the day's forms, from this page or else from a fresh one."""
    seen = (page or look(client, offset)).context["seen"]
    url = reverse(f"admin:day-{action}", args=[day(offset), "classic"])
    return client.post(url, {"seen": seen, **data}, follow=True)


def choice_of(page, offset):
    return next(f"{d.date} {stamp}" for d, stamp in page.context["others"] if d.date == day(offset))


def test_a_candidate_replaces_an_automatic_deal_and_the_scheduler_leaves_it(curator):
    make_daily(day(0)), make_daily(day(0), Level.RELAXED), make_daily(day(1), Level.RELAXED)
    automatic, candidate = make_daily(day(1)), make_candidate(1, title="Mine")

    post(curator, "replace", 1, deal=candidate.pk)
    stocking.fill_dailies(days_ahead=1)

    daily = schedule.find(day(1), "classic")
    assert (daily.deal, daily.curated, daily.title) == (candidate.deal, True, "Mine")
    assert Candidate.objects.get(deal=automatic.deal).rejected


def test_a_replaced_choice_is_a_candidate_again_and_the_day_keeps_its_title(curator):
    old = make_daily(day(1), curated=True, title="New year", note="Enjoy")

    post(curator, "replace", 1, deal=make_candidate().pk)

    assert Daily.objects.values_list("title", "note").get() == ("New year", "Enjoy")
    assert not Candidate.objects.get(deal=old.deal).rejected


def test_a_deal_off_the_weeks_difficulty_gets_a_warning_and_its_day(curator):
    response = post(curator, "replace", 7, deal=make_candidate(weekday=6).pk)

    assert "This deal is hard, and a Monday is usually easy." in text_of(response)
    assert Daily.objects.get().date == day(7)


@pytest.mark.parametrize("level", ["sprint", "puzzle"])
def test_a_level_with_no_daily_has_no_day_and_no_candidates(curator, level):
    url = reverse("admin:day", args=[day(1), "classic"])
    assert curator.get(url).status_code == 200
    assert curator.get(url.replace("classic", level) + "title/").status_code == 404
    assert curator.get(url + "title/").status_code == 405
    asked = curator.post(reverse("admin:candidates-ask"), {"size": 1, "level": level})
    assert asked.status_code == 400
    assert not Batch.objects.exists()


@pytest.mark.parametrize("level", DAILY_LEVELS)
@pytest.mark.parametrize("weekday", range(7))
def test_what_the_scheduler_would_deal_is_never_off_the_week(db, level, weekday):
    for chance in bands.WEEK[level][weekday]:
        assert week.suits(Deal(difficulty=bands.difficulty(level, chance)), day(weekday))


def test_two_days_swap_their_deals_with_their_titles(curator):
    first, second = make_daily(day(1), curated=True, title="First"), make_daily(day(2))

    post(curator, "swap", 1, other=choice_of(look(curator, 1), 2))

    assert list(Daily.objects.order_by("date").values_list("deal", "title", "curated")) == [
        (second.deal_id, "", True),
        (first.deal_id, "First", True),
    ]


def test_a_day_handed_back_is_empty_for_the_scheduler_and_its_deal_is_kept(curator):
    daily = make_daily(day(1), curated=True)

    post(curator, "release", 1)

    assert not Daily.objects.exists()
    assert not Candidate.objects.get(deal=daily.deal).rejected


@pytest.mark.parametrize("action", ["replace", "swap", "release"])
def test_a_page_opened_before_midnight_cannot_change_the_day_that_began(curator, clock, action):
    daily, _ = make_daily(day(1)), make_daily(day(2))
    page = look(curator, 1)
    clock.shift(timedelta(hours=12))

    response = post(curator, action, 1, page, deal=make_candidate().pk, other=choice_of(page, 2))

    assert "has begun, so its cards cannot change" in text_of(response)
    assert schedule.find(day(1), "classic") == daily


def test_todays_title_and_note_can_change_and_players_see_them_as_text(curator, client):
    daily = make_daily(day(0))

    post(curator, "retitle", 0, title="<b>Bold</b>", note="One\r\ntwo")

    assert Daily.objects.get().deal == daily.deal
    front = client.get("/").content.decode()
    assert "&lt;b&gt;Bold&lt;/b&gt;" in front
    assert "One two" in front


@pytest.mark.parametrize("title", ["x" * 81, "a\0b", "a\x1bb"])
def test_a_bad_title_is_refused_and_the_note_is_not_lost(curator, title):
    make_daily(day(1))

    response = post(curator, "retitle", 1, title=title, note="Still here")

    assert response.status_code == 400
    assert "Still here" in text_of(response)
    assert Daily.objects.get().title == ""


def test_the_slower_of_two_curators_sees_both_titles_and_may_then_save(curator, colleague):
    make_daily(day(1))
    page = look(curator, 1)
    post(colleague, "retitle", 1, title="Theirs")

    conflict = post(curator, "retitle", 1, page, title="Mine")

    assert conflict.status_code == 409
    assert "Theirs" in text_of(conflict)
    assert 'value="Mine"' in text_of(conflict)
    assert Daily.objects.get().title == "Theirs"
    post(curator, "retitle", 1, conflict, title="Mine")
    assert Daily.objects.get().title == "Mine"


@pytest.mark.parametrize(
    ("action", "changed"), [("replace", 1), ("release", 1), ("swap", 1), ("swap", 2)]
)
def test_a_change_from_a_stale_page_is_refused(curator, colleague, action, changed):
    make_daily(day(1), curated=True), make_daily(day(2), curated=True)
    page = look(curator, 1)
    post(colleague, "replace", changed, deal=make_candidate().pk)
    before = set(Daily.objects.values_list("date", "deal"))

    response = post(curator, action, 1, page, deal=make_candidate().pk, other=choice_of(page, 2))

    assert "while you were working" in text_of(response)
    assert set(Daily.objects.values_list("date", "deal")) == before


def test_a_title_for_an_automatic_deal_does_not_land_on_its_replacement(curator, colleague):
    make_daily(day(1))
    page = look(curator, 1)
    post(colleague, "release", 1)
    make_daily(day(1))

    response = post(curator, "retitle", 1, page, title="Four aces")

    assert response.status_code == 409
    assert Daily.objects.get().title == ""


def test_the_scheduler_filling_a_gap_meanwhile_is_no_conflict(curator):
    page, candidate = look(curator, 1), make_candidate()
    make_daily(day(1))

    post(curator, "replace", 1, page, deal=candidate.pk)

    assert Daily.objects.get().deal == candidate.deal


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("contested", ["day", "deal"])
def test_of_two_curators_at_once_one_wins_and_the_other_is_told(curator, colleague, contested):
    make_daily(day(1))
    mine = make_candidate().deal
    theirs, when = (make_candidate().deal, day(1)) if contested == "day" else (mine, day(2))

    outcomes = at_once(
        lambda: schedule.choose(curator.user.pk, mine, day(1)),
        lambda: schedule.choose(colleague.user.pk, theirs, when),
    )

    assert {type(outcome) for outcome in outcomes} == {Daily, Illegal}
    assert Daily.objects.get(curated=True) in outcomes


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"state": "waiting"}, "has not finished"),
        ({"cards": DEAD_DEAL, "state": "unsolved"}, "no way to win"),
        ({"cards": DEAD_DEAL}, "no way to win"),
        ({"use": "pool"}, "used for practice"),
        ({"use": "practice"}, "used for practice"),
    ],
)
def test_the_service_refuses_a_deal_that_is_unfit(curator, fields, reason):
    with pytest.raises(Illegal, match=reason):
        schedule.choose(curator.user.pk, make_deal(**fields), day(1))


def test_a_line_that_wins_only_relaxed_does_not_make_a_classic_daily(curator):
    deal = make_deal()
    Deal.objects.update(line=format_line(deal.solution[:47]))
    with pytest.raises(Illegal, match="no way to win"):
        schedule.choose(curator.user.pk, deal, day(1))


def test_the_service_refuses_a_past_daily_a_rejected_deal_and_a_far_day(curator):
    for deal, when, reason in [
        (make_daily(day(-9)).deal, day(1), "already the daily"),
        (make_candidate(rejected=True).deal, day(1), "rejected"),
        (make_candidate().deal, date.max, "Check the year"),
    ]:
        with pytest.raises(Illegal, match=reason):
            schedule.choose(curator.user.pk, deal, when)


@pytest.mark.parametrize("value", ["", "x", "\0", "9" * 30, "9999-12-31 ", "2041-03-05 "])
@pytest.mark.parametrize("action", ["replace", "swap"])
def test_a_choice_that_was_not_on_the_list_changes_nothing(curator, action, value):
    daily = make_daily(day(1))
    response = post(curator, action, 1, deal=value, other=value)
    assert "notice error" in text_of(response)
    assert Daily.objects.get() == daily


def test_every_change_is_logged_with_who_and_when(curator):
    make_daily(day(1)), make_daily(day(2))
    post(curator, "replace", 1, deal=make_candidate().pk)
    post(curator, "retitle", 1, title="Named")
    post(curator, "swap", 1, other=choice_of(look(curator, 1), 2))
    post(curator, "release", 2)

    assert set(LogEntry.objects.values_list("user", "action_time")) == {(curator.user.pk, NOON)}
    history = text_of(curator.get(reverse("admin:history")))
    for words in ["Replaced on", "Scheduled for", "title to “Named”", "Swapped from", "Taken off"]:
        assert words in history
    assert "first-curator, 4 Mar 2041, 12:00" in history


def test_the_calendar_shows_choices_gaps_and_how_players_did(
    curator, django_assert_max_num_queries
):
    today = make_daily(day(0))
    # The last was abandoned.
    for piles in (1, 4, 4, 40):
        play_daily(make_player(), today, piles)
    make_daily(day(1), curated=True, title="Picked")

    with django_assert_max_num_queries(14):
        response = curator.get(reverse("admin:calendar"))

    page = text_of(response)
    assert "3 played, 33% won" in page
    assert "40% chance" in visible_text(page)
    assert (page.count("Automatic"), page.count("Chosen"), page.count("Gap:")) == (1, 1, 60)
    bars = look(curator, 0).context["slot"].outcome.bars
    assert {bar.label: bar.players for bar in bars if bar.players} == {"1": 1, "4": 2}


@pytest.mark.parametrize("start", ["0001-01-01", "9999-12-31", "2999-12-31", "x", "\0"])
def test_no_date_breaks_the_calendar(curator, start):
    assert curator.get(reverse("admin:calendar"), {"start": start}).status_code == 200
    assert curator.get(f"/admin/calendar/{start}/classic/").status_code in (200, 404)
