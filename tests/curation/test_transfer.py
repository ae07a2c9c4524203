from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from game.curation import schedule
from game.curation.importing import store
from game.curation.models import Candidate
from game.deals.models import Daily, Deal
from game.play.exposures import seen_as_staff
from game.rules import DAILY_LEVELS, Level
from tests.curation.helpers import DEAD_DEAL, cards, day, make_candidate, rows_of, text_of, work
from tests.helpers import make_daily, make_deal

A, B, C = map(cards, "abc")


def send(client, source, **data):
    if isinstance(source, bytes):
        data["file"] = SimpleUploadedFile("deals.csv", source)
    else:
        data["text"] = source
    data = {"level": "classic", "confirm": "on", **data}
    return client.post(reverse("admin:import"), data, follow=True)


def accept(client, page, **data):
    text = page.context["form"]["text"].value()
    return send(client, text.replace("\n", "\r\n"), seen=page.context["preview"].stamp, **data)


def faults(page):
    return {step.proposal.line: step.text for step in page.context["preview"].faults}


def export(client, first, last, **data):
    return client.post(reverse("admin:export"), {"first": day(first), "last": day(last), **data})


def seen_by(client):
    return {exposure.deal for exposure in seen_as_staff(client.user.pk)}


def test_an_upload_is_previewed_then_solved_then_scheduled(curator):
    automatic = make_daily(day(1))
    page = send(curator, f"date,level,title,cards\n{day(1)},,Mine,{A}\n,relaxed,,{B}".encode())
    assert Deal.objects.count() == 1

    accept(curator, page)
    assert Daily.objects.get() == automatic
    work()

    assert Daily.objects.values_list("deal__cards", "title", "curated").get() == (A, "Mine", True)
    other = Deal.objects.get(cards=B, level="relaxed")
    assert len(other.row.replay(other.solution)) == 5
    assert {deal.cards for deal in seen_by(curator)} == {A, B}


def test_the_dead_deal_is_reported_and_never_scheduled(curator):
    automatic = make_daily(day(1))
    accept(curator, send(curator, f"{day(1)} {DEAD_DEAL}"))
    work()

    page = curator.get(reverse("admin:candidates"), {"stage": "unsolved"})
    assert "It did not get Tue 5 Mar 2041. The solver found no way to win" in text_of(page)
    planned = curator.post(reverse("admin:plan"), {"deal": Candidate.objects.get().pk}, follow=True)
    assert "solved deals first" in text_of(planned)
    assert Daily.objects.get() == automatic
    assert "already found no way" in faults(send(curator, DEAD_DEAL))[1]


def test_the_preview_names_each_clash_and_only_good_lines_are_imported(curator):
    make_daily(day(2), curated=True)
    lines = [
        f"{day(1)},{A}",
        f"{day(1)},{B}",
        f",{A}",
        f"{day(2)},{C}",
        f"{day(0)},{cards('d')}",
        f"9999-12-31,{cards('e')}",
        f"{day(3)},{make_daily(day(-5)).deal.cards}",
        f"{day(4)},{make_deal(use='practice').cards}",
    ]
    page = send(curator, "\n".join(lines))

    causes = ["same day", "same cards", "holds Wed 6 Mar", "has begun", "year", "twice", "practice"]
    assert list(faults(page)) == list(range(2, 9))
    assert all(cause in fault for cause, fault in zip(causes, faults(page).values(), strict=True))
    assert "Left out 7 lines" in text_of(accept(curator, page))
    assert Candidate.objects.get().deal.cards == A


def test_a_day_taken_after_the_preview_brings_the_preview_back(curator):
    page = send(curator, f"{day(1)},{A}\n{B}")
    make_daily(day(1), curated=True)

    again = accept(curator, page)

    assert again.status_code == 409
    assert list(faults(again)) == [1]
    assert not Candidate.objects.exists()


def test_a_day_is_held_for_an_upload_that_is_still_being_solved(curator, colleague):
    accept(curator, send(curator, f"{day(1)},{A}"))
    assert "holds Tue 5 Mar" in faults(send(colleague, f"{day(1)},{B}"))[1]


@pytest.mark.parametrize("meanwhile", ["a colleague chose it", "it began", "the account went"])
def test_an_upload_that_loses_its_day_stays_a_candidate_and_says_why(
    curator, colleague, clock, meanwhile
):
    accept(curator, send(curator, f"{day(1)},{A}"))
    if meanwhile == "it began":
        clock.shift(timedelta(days=1))
    elif meanwhile == "the account went":
        curator.user.delete()
    else:
        schedule.choose(colleague.user.pk, make_candidate().deal, day(1))
    work()

    assert not Daily.objects.filter(deal__cards=A).exists()
    assert "It did not get Tue 5 Mar" in text_of(colleague.get(reverse("admin:candidates")))


def test_sending_an_import_twice_stores_it_once(curator):
    page = send(curator, A)
    accept(curator, page)
    assert "already in place" in text_of(accept(curator, page))
    assert Deal.objects.count() == 1


def test_a_candidate_uploaded_for_the_other_level_is_solved_again(curator):
    deal = make_candidate(level=Level.RELAXED, rejected=True).deal

    accept(curator, send(curator, f"{day(1)},classic,{deal.cards}"))
    work()

    assert len(deal.row.replay(Daily.objects.get(level="classic").deal.solution)) == 1


def test_the_preview_tells_nothing_of_a_future_deal_without_unranking_the_curator(curator):
    today, coming = make_daily(day(0)).deal, make_daily(day(1)).deal
    text = f"{today.cards}\n{coming.cards}"

    assert "Already the daily" not in text_of(send(curator, text, confirm=""))
    assert seen_by(curator) == set()
    assert "Already the daily of Tue 5 Mar" in text_of(send(curator, text))
    assert seen_by(curator) == {coming}


def test_a_clash_over_a_day_does_not_show_the_deal_that_holds_it(curator):
    held = make_daily(day(1), curated=True).deal
    assert held.cards[:11] not in text_of(send(curator, f"{day(1)},{A}"))
    assert seen_by(curator) == set()


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (b" " * (2 * 1024 * 1024 + 1), "more than 2 MB"),
        ("♥" * 700_000, "more than 2 MB"),
        (f"{A}\n" * 2001, "more than 2,000 deals"),
        (b"PK\x03\x04 cut short", "is damaged"),
        (b"", "empty"),
        ("", "There are no deals"),
    ],
    ids=range(6),
)
def test_what_is_too_large_or_unreadable_is_refused_clearly(curator, source, cause):
    response = send(curator, source)
    assert response.status_code == 400
    assert cause in text_of(response)


def test_the_preview_asks_the_database_no_more_for_many_deals(
    curator, django_assert_max_num_queries
):
    text = "\n".join(f"{day(number)},{cards(number)}" for number in range(1, 51))
    with django_assert_max_num_queries(14):
        assert faults(send(curator, text)) == {}


def test_an_export_of_coming_days_asks_first_and_unranks_only_those(curator):
    make_daily(day(0))
    coming = make_daily(day(1)).deal

    refused = export(curator, 0, 1)
    assert refused.status_code == 400
    assert coming.cards not in text_of(refused)
    assert len(rows_of(export(curator, -9, 0))) == 1
    assert seen_by(curator) == set()
    assert rows_of(export(curator, 0, 1, confirm="on"))[1]["cards"] == coming.cards
    assert seen_by(curator) == {coming}


TITLES = ['=HYPERLINK("x")', "'=1", "007", 'Café; "ß", 骄', "=" + "x" * 79, ""]


def test_an_export_keeps_text_as_text_and_imports_again_with_no_change(curator):
    for offset, title in enumerate(TITLES, -2):
        make_daily(day(offset), title=title, note=title, curated=bool(title))

    file = export(curator, -9, 9, confirm="on")
    preview = send(curator, file.content).context["preview"]

    assert file.content.startswith(b"\xef\xbb\xbf")
    assert not any(cell.startswith(("=", "0")) for row in rows_of(file) for cell in row.values())
    assert [step.effect for step in preview.steps] == ["keep"] * len(TITLES)


def test_an_export_rebuilds_the_schedule_on_another_site(curator):
    for offset, title in enumerate(TITLES, 1):
        make_daily(day(offset), list(DAILY_LEVELS)[offset % 2], title=title, note=title)
    columns = ["date", "level", "title", "note", "deal__cards"]
    before = set(Daily.objects.values_list(*columns))
    file = export(curator, 1, 9, confirm="on")
    Daily.objects.all().delete()
    Deal.objects.all().delete()

    accept(curator, send(curator, file.content))
    work()

    assert set(Daily.objects.values_list(*columns)) == before


def test_in_a_file_that_is_no_export_of_this_site_an_empty_cell_erases_nothing(curator):
    deal = make_daily(day(0), title="Before", note="Stays").deal

    page = send(curator, f"date,title,note,cards\n{day(0)},After,,{deal.cards}")
    accept(curator, page)

    assert "Changes the title from “Before” to “After”" in text_of(page)
    assert Daily.objects.values_list("title", "note").get() == ("After", "Stays")


def test_storing_an_upload_takes_no_more_queries_for_more_deals(curator):
    def queries_to_store(seeds):
        page = send(curator, "\n".join(map(cards, seeds)))
        proposals = [step.proposal for step in page.context["preview"].steps]
        with CaptureQueriesContext(connection) as queries:
            store(curator.user.pk, proposals, Level.CLASSIC, seen=page.context["preview"].stamp)
        return len(queries)

    queries_to_store("a")  # The first also makes the curator's player.
    assert queries_to_store("bc") == queries_to_store("defghijk")
    assert Candidate.objects.count() == len(seen_by(curator)) == 11


def test_a_spreadsheet_of_something_else_is_told_that_it_holds_no_card(curator):
    page = send(curator, b'item,price\n"tea, green",3.50\n')
    advice = "holds no card. Write the rank, then the suit, with spaces between: AS 10H 7C."
    assert faults(page) == {1: f"'item,price' {advice}", 2: f"""'"tea, green",3.50' {advice}"""}


@pytest.mark.parametrize(
    ("level", "fault"),
    [
        ("Sprint", "'Sprint' is not a level. Write Classic, Relaxed or Puzzle."),
        ("puzzle", "A puzzle has 5 to 18 cards, and this has 52."),
    ],
)
def test_a_level_with_no_daily_is_refused_in_a_line_and_as_the_default(curator, level, fault):
    named = send(curator, f"level,cards\n{level},{A}")
    assert faults(named) == {2: fault}
    [unnamed] = send(curator, f"{day(1)},{level},{A}").context["preview"].steps
    assert (unnamed.level, unnamed.proposal.title) == (Level.CLASSIC, level)
    assert list(send(curator, A, level=level.lower()).context["form"].errors) == ["level"]
