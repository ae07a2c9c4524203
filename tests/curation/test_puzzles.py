"""A hand-made row as a day's puzzle, in the calendar and by import."""

import pytest

from game.curation import hand_made
from game.deals.models import Deal
from game.featured.models import FeaturedPuzzle, HandMadeRow
from game.puzzles.stocking import add_rows
from game.rules import parse_row
from game.solver import exact
from tests.curation.helpers import cards, day, text_of
from tests.featured.builders import make_featured, search
from tests.pages import attribute, visible_text

HEARTS, SPADES, DEAD = "2H 3H 4H 5H 6H", "2S 3S 4S 5S 6S 7S", "2H 3S 4D 5C 6H"
PAGE = f"/admin/calendar/{day(2)}/puzzle/"


def puzzles():
    return dict(FeaturedPuzzle.objects.values_list("date", "deal__cards"))


def give(client, row, seen="", page=PAGE):
    return visible_text(client.post(page, {"cards": row, "seen": seen}, follow=True).text)


def preview(client, text, **more):
    form = {"text": text, "level": "classic", "confirm": "on"}
    return client.post("/admin/import/", form | more, follow=True)


def store(client, text, shown):
    return preview(client, text, seen=attribute(shown.text, "button", "value", name="seen"))


def test_a_row_takes_its_day_once_the_solver_has_won_it(curator):
    automatic = make_featured(day(2))
    give(curator, "2h, 3♥ 4H 5H 6H")
    poll = attribute(curator.get(PAGE).text, "p", "hx-get", classes="notice")
    assert curator.get(poll).status_code == 204
    assert puzzles() == {day(2): automatic.deal.cards}
    search()
    assert curator.get(poll)["HX-Refresh"] == "true"
    assert puzzles() == {day(2): HEARTS}
    verdict = "It can be won. Easy, like a Monday’s: random play wins 100% of its games."
    assert verdict in visible_text(curator.get(PAGE).text)
    assert "Hand-made" in curator.get("/admin/calendar/").text
    assert "Gave it a hand-made row." in curator.get("/admin/history/").text


def test_a_row_that_every_line_wins_can_be_played(curator, clock):
    give(curator, HEARTS)
    search()
    clock.shift(day(2) - day(0))
    assert curator.post("/puzzles/day/today/", follow=True).status_code == 200


def test_a_row_that_cannot_be_won_leaves_the_day_alone_and_says_so(curator):
    automatic = make_featured(day(2))
    give(curator, DEAD)
    search()
    assert "It cannot be won" in curator.get(PAGE).text
    assert "Your row cannot be used" in curator.get("/admin/calendar/").text
    assert puzzles() == {day(2): automatic.deal.cards}


def test_a_row_that_is_too_large_to_search_is_not_called_lost(curator, monkeypatch):
    monkeypatch.setattr(exact, "MOST_POSITIONS", 2)
    give(curator, SPADES)
    search()
    assert "too many ways to search" in curator.get(PAGE).text


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ("2H 3H 4H 5H", "A puzzle has 5 to 18 cards, and this has 4."),
        (cards(1)[: 19 * 3], "and this has 19."),
        ("2H 2H 4H 5H 6H", "more than once: 2H"),
        ("", "There are no cards."),
    ],
)
def test_a_faulty_row_is_named(curator, row, fault):
    assert fault in give(curator, row)
    assert not HandMadeRow.objects.exists()


def test_no_rated_row_and_no_other_days_row_is_taken(curator):
    (stocked,) = add_rows([exact.odds_of(parse_row("2H 3H 9H 2C 5C 5H"))])
    assert hand_made.USED in give(curator, stocked.deal.cards)
    assert "the puzzle of Thu 7 Mar" in give(curator, make_featured(day(3)).deal.cards)


def test_a_day_that_has_begun_keeps_its_row_even_from_a_late_solver(curator, clock):
    before = {each.date: each.deal.cards for each in (make_featured(), make_featured(day(2)))}
    assert "has begun" in give(curator, SPADES, page=f"/admin/calendar/{day(0)}/puzzle/")
    give(curator, HEARTS)
    clock.shift(day(2) - day(0))
    search()
    assert puzzles() == before


def test_a_colleagues_row_is_replaced_only_by_someone_who_saw_it(curator, colleague):
    give(colleague, HEARTS)
    assert hand_made.CHANGED in give(curator, SPADES)
    give(curator, SPADES, seen=HEARTS)
    search()
    assert puzzles() == {day(2): SPADES}


def test_a_row_that_is_handed_back_can_have_another_day_at_once(curator):
    give(curator, HEARTS)
    search()
    curator.post(PAGE, {"release": "", "seen": HEARTS})
    assert not Deal.objects.exists()
    give(curator, HEARTS, page=f"/admin/calendar/{day(4)}/puzzle/")
    assert puzzles() == {day(4): HEARTS}


def test_an_imports_preview_gives_the_verdicts_and_only_winnable_rows_are_stored(curator):
    text = f"date,level,cards\n{day(1)},,{HEARTS}\n{day(2)},Puzzle,{DEAD}\n{day(2)},,{cards(1)}"
    shown = preview(curator, text)
    poll = attribute(shown.text, "div", "hx-get", **{"hx-swap": "outerHTML"})
    search()
    verdicts = text_of(curator.get(poll))
    assert "It can be won. Easy" in verdicts
    assert "It cannot be won" in verdicts
    assert not puzzles()
    assert "Left out 1 line with faults: row 3." in text_of(store(curator, text, shown))
    assert puzzles() == {day(1): HEARTS}
    assert "Already the puzzle of Tue 5 Mar" in text_of(preview(curator, text))


def test_an_import_need_not_wait_for_the_solver(curator):
    text = f"{day(1)} {HEARTS}"
    store(curator, text, preview(curator, text))
    search()
    assert puzzles() == {day(1): HEARTS}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (SPADES, "give it a date"),
        (f"{day(0)} {SPADES}", "has begun"),
        (f"{day(1)} {SPADES}\n{day(1)} {DEAD}", "Line 1 has a puzzle with the same day"),
        (f"{day(1)} {SPADES}\n{day(3)} {SPADES}", "Line 1 has a puzzle with the same cards"),
        (f"{day(1)},Spring,{SPADES}", "A puzzle has no title"),
        (f"{day(2)} {SPADES}", "Conflict: It replaces the hand-made row"),
    ],
)
def test_what_an_import_would_get_wrong_is_said(curator, text, said):
    give(curator, HEARTS)
    assert said in text_of(preview(curator, text))


def test_old_questions_are_forgotten_but_not_one_that_wants_a_coming_day(curator, clock):
    hand_made.ask_about([SPADES])
    give(curator, DEAD)
    clock.shift(1.1 * hand_made.KEPT_FOR)
    hand_made.forget_old_rows()
    assert HandMadeRow.objects.get().cards == DEAD
