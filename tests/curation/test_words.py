"""A title and note belong to the day, and only Swap moves them."""

import pytest
from django.urls import reverse

from game.curation import schedule
from game.curation.models import Candidate
from game.curation.words import words_of
from game.deals import dealing, stocking
from game.deals.models import Daily, PendingTitle
from tests.curation.helpers import DEAD_DEAL, cards, day, make_candidate, text_of, work
from tests.curation.test_candidates import confirm, plan
from tests.curation.test_schedule import choice_of, look, post
from tests.curation.test_transfer import accept, send
from tests.helpers import make_daily, make_deal

WORDS = {"title": "New year", "note": "Enjoy"}


def words(offset):
    return tuple(words_of(day(offset), "classic"))


@pytest.fixture
def run_scheduler(monkeypatch):
    monkeypatch.setattr(dealing, "deal_for_weekday", lambda level, _: make_deal(level))
    return lambda: stocking.fill_dailies(days_ahead=1)


@pytest.mark.parametrize("there", [{}, {"title": "Easter", "note": "Eggs"}])
def test_a_replaced_deal_takes_no_words_to_its_next_day(curator, there):
    old = make_daily(day(1), curated=True, **WORDS).deal
    Candidate.objects.create(deal=old, **WORDS)
    make_daily(day(2), **there)

    post(curator, "replace", 1, deal=make_candidate().pk)
    post(curator, "replace", 2, deal=old.pk)

    assert schedule.find(day(2), "classic").deal == old
    assert (words(1), words(2)) == (("New year", "Enjoy"), tuple(there.values()) or ("", ""))


def test_a_candidates_words_do_not_replace_a_days_and_are_not_lost(curator):
    make_daily(day(1), **WORDS)
    candidate = make_candidate(title="Uploaded", note="With it")

    post(curator, "replace", 1, deal=candidate.pk)
    post(curator, "release", 1)

    assert words(1) == ("New year", "Enjoy")
    assert Candidate.objects.get(pk=candidate.pk).title == "Uploaded"


def test_a_day_handed_back_keeps_its_words_for_its_next_deal(curator, run_scheduler):
    make_daily(day(1), curated=True, **WORDS)

    assert "New year" in text_of(post(curator, "release", 1))
    post(curator, "retitle", 1, note="Edited meanwhile")
    run_scheduler()

    daily = schedule.find(day(1), "classic")
    assert (daily.title, daily.note, daily.curated) == ("New year", "Edited meanwhile", False)
    assert not PendingTitle.objects.exists()
    assert "Edited meanwhile" in text_of(curator.get(reverse("admin:history")))


@pytest.mark.parametrize(("action", "lands_on"), [("replace", 1), ("release", 1), ("swap", 2)])
def test_words_typed_before_another_button_is_pressed_are_saved(curator, action, lands_on):
    old, _ = make_daily(day(1)), make_daily(day(2))
    choices = {"deal": make_candidate().pk, "other": choice_of(look(curator, 1), 2)}

    post(curator, action, 1, **choices, **WORDS)

    assert words(lands_on) == ("New year", "Enjoy")
    assert not Daily.objects.filter(date=day(1), deal=old.deal).exists()


@pytest.mark.parametrize("action", ["replace", "swap"])
def test_typed_words_stay_on_the_page_when_the_button_is_refused(curator, action):
    make_daily(day(1))

    response = post(curator, action, 1, **WORDS)

    assert "from the list. Your words are not saved yet." in text_of(response)
    assert 'value="New year"' in text_of(response)
    assert words(1) == ("", "")


def test_saving_a_page_that_was_not_edited_undoes_nothing(curator, colleague):
    make_daily(day(1), **WORDS)
    page = look(curator, 1)
    post(colleague, "retitle", 1, title="Theirs")

    warned = post(curator, "retitle", 1, page, **WORDS)

    assert words(1) == ("Theirs", "Enjoy")
    assert (warned.status_code, "Saved the" in warned.text) == (409, False)
    post(curator, "retitle", 1, warned, **WORDS)
    assert words(1) == ("New year", "Enjoy")


def test_an_upload_that_cannot_be_won_leaves_its_days_words(curator):
    make_daily(day(1), **WORDS)
    accept(curator, send(curator, f"{day(1)},Mine,{DEAD_DEAL}"))
    work()
    assert words(1) == ("New year", "Enjoy")


def test_a_plan_keeps_a_days_title_and_refuses_another(curator):
    make_daily(day(2), **WORDS)
    candidate = make_candidate(3)
    page = plan(curator, [candidate])

    refused = confirm(curator, page, **{f"{candidate.pk}-title": "Mine"})
    assert "already has the title “New year”" in text_of(refused)
    confirm(curator, page)

    assert Daily.objects.values_list("deal", "title").get() == (candidate.pk, "New year")


def test_an_upload_shows_which_of_a_days_words_it_changes(curator):
    make_daily(day(1), **WORDS)

    page = send(curator, f"{day(1)},Mine,{cards('a')}")
    accept(curator, page)
    work()

    assert "Changes the title from “New year” to “Mine”." in text_of(page)
    assert (Daily.objects.get().deal.cards, words(1)) == (cards("a"), ("Mine", "Enjoy"))
