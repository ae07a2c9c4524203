import re

import pytest
from django.urls import reverse

from game.curation import candidates, generating
from game.curation.models import Batch, Candidate
from game.deals.models import Daily, Deal
from game.rules import Level
from tests.curation.helpers import day, make_candidate, text_of, work
from tests.helpers import at_once, make_daily, make_player, play_daily


def ask(client, **data):
    return client.post(reverse("admin:candidates-ask"), data, follow=True)


def listed(client, **query):
    return list(client.get(reverse("admin:candidates"), query).context["page"])


def plan(client, ticked, **data):
    data["deal"] = [candidate.pk for candidate in ticked]
    return client.post(reverse("admin:plan"), data, follow=True)


def confirm(client, page, **changes):
    rows = page.context["rows"]
    values = {field.html_name: field.value() for row in rows for field in row}
    values |= {"laid_out": page.context["laid_out"], **page.context["layout"].initial}
    return plan(client, [row.candidate for row in rows], confirm="", **values | changes)


def proposed(page):
    return {row.candidate: row.day_given for row in page.context["rows"]}


def test_deals_that_were_asked_for_arrive_and_the_progress_follows(curator):
    page = ask(curator, size=2, level="relaxed", difficulty="hard")
    assert "0 of 2" in text_of(page)
    assert "No worker is answering" in text_of(page)

    generating.make_next_candidate()
    assert "1 of 2" in text_of(curator.get(reverse("admin:candidates-progress")))
    work()

    assert curator.get(reverse("admin:candidates-progress")).status_code == 286
    assert [(c.deal.level, c.deal.difficulty) for c in listed(curator)] == [("relaxed", "hard")] * 2


def test_deals_that_follow_the_week_fill_the_next_free_days_with_no_warning(curator):
    make_daily(day(2), curated=True)
    ask(curator, size=4)
    work()

    response = confirm(curator, plan(curator, listed(curator)))

    assert [str(message) for message in response.context["messages"]] == [
        "Scheduled 8 deals from Tue 5 Mar 2041 to Sat 9 Mar 2041."
    ]
    assert Daily.objects.filter(level="classic").count() == 5
    assert listed(curator) == []


@pytest.mark.django_db(transaction=True)
def test_two_workers_make_no_more_than_was_asked_for(curator):
    ask(curator, size=3, level="classic", difficulty="medium")
    assert at_once(work, work) == [None, None]
    assert Candidate.objects.count() == 3


@pytest.mark.parametrize("size", ["0", "-1", "101", "9" * 30, "many", ""])
def test_an_impossible_number_of_deals_is_refused(curator, size):
    assert ask(curator, size=size).status_code == 400
    assert not Batch.objects.exists()


def test_requests_do_not_pile_up_without_end(curator):
    Batch.objects.create(size=1000, to_make=candidates.MOST_WAITING, level="classic")
    assert "already waiting" in text_of(ask(curator, size=1))


def test_candidates_can_be_filtered_and_sorted(curator):
    hard, easy = make_candidate(6, title="Steep"), make_candidate(0)
    relaxed = make_candidate(0, Level.RELAXED)

    assert listed(curator) == [relaxed, easy, hard]
    assert listed(curator, level="classic", sort="hardest") == [hard, easy]
    assert listed(curator, difficulty="hard") == listed(curator, title="steep") == [hard]
    assert len(listed(curator, sort="deal__cards", title="\0", page="x", stage="x")) == 3


def test_candidates_are_rejected_and_restored_in_bulk(curator):
    first, second, third = (make_candidate() for _ in range(3))
    url = reverse("admin:candidates-reject")

    curator.post(url, {"deal": [first.pk, second.pk]})
    curator.post(url, {"deal": [first.pk], "restore": ""})

    assert listed(curator) == [third, first]
    assert listed(curator, stage="rejected") == [second]


def test_rejecting_what_a_colleague_has_scheduled_says_so_and_leaves_it(curator, colleague):
    candidate = make_candidate()
    confirm(colleague, plan(colleague, [candidate]))

    response = curator.post(reverse("admin:candidates-reject"), {"deal": candidate.pk}, follow=True)

    assert "Left 1 deal" in text_of(response)
    assert listed(curator, stage="scheduled") == [candidate]


def test_a_plan_puts_hard_deals_on_weekends_or_else_on_every_day(curator):
    hard = [make_candidate(6) for _ in range(4)]

    assert list(proposed(plan(curator, hard)).values()) == [day(5), day(6), day(12), day(13)]
    every_day = plan(curator, hard, spread="every", start=day(7))
    assert list(proposed(every_day).values()) == [day(7), day(8), day(9), day(10)]
    assert "a Monday is usually easy" in text_of(every_day)
    assert not Daily.objects.exists()


def test_a_changed_start_is_laid_out_again_before_anything_is_scheduled(curator):
    candidate = make_candidate(3)
    typed = {f"{candidate.pk}-title": "Typed"}

    again = confirm(curator, plan(curator, [candidate]), start=day(28), **typed)

    assert "Nothing is scheduled yet" in text_of(again)
    assert not Daily.objects.exists()
    confirm(curator, again)
    assert Daily.objects.values_list("date", "title").get() == (day(30), "Typed")


def test_a_plan_names_the_days_that_it_skips(curator):
    ticked = [make_candidate(0), make_candidate(6)]
    skipped = "This skips 4 Classic days, which the scheduler deals: 2 Apr, 3 Apr, 4 Apr, 5 Apr."

    assert "skips" not in text_of(plan(curator, ticked, start=day(28), spread="every"))
    page = plan(curator, ticked, start=day(28))
    assert skipped in text_of(page)
    assert skipped in text_of(confirm(curator, page))


def test_a_plan_has_an_address_to_come_back_to(curator):
    page = plan(curator, [make_candidate()], start=day(28))
    address = page.redirect_chain[-1][0]

    assert proposed(curator.get(address)) == proposed(page)
    confirm(curator, page)
    assert "Already scheduled" in text_of(curator.get(address))


def test_a_month_of_candidates_is_offered_while_others_are_ready(curator):
    make_candidate()
    assert "Get a month of candidates" in text_of(curator.get(reverse("admin:calendar")))


def test_days_and_titles_typed_into_a_plan_are_used(curator):
    candidate = make_candidate()
    changes = {f"{candidate.pk}-day": day(40), f"{candidate.pk}-title": "Typed"}

    confirm(curator, plan(curator, [candidate]), **changes)

    assert Daily.objects.values_list("date", "title").get() == (day(40), "Typed")


def test_a_plan_whose_day_a_colleague_took_changes_nothing_and_keeps_its_titles(curator, colleague):
    mine = [make_candidate(1), make_candidate(3)]
    page, theirs = plan(curator, mine), make_candidate(3)
    confirm(colleague, plan(colleague, [theirs]))

    response = confirm(curator, page, **{f"{mine[0].pk}-title": "Typed"})

    assert "A curator has already chosen Wed 6 Mar 2041" in text_of(response)
    assert 'value="Typed"' in text_of(response)
    assert Daily.objects.get().deal == theirs.deal


@pytest.mark.parametrize(
    ("when", "reason"),
    [
        (day(1), "same day"),
        (day(0), "has begun"),
        ("9999-12-31", "Check the year"),
        ("", "required"),
    ],
)
def test_a_bad_day_in_a_plan_is_marked(curator, when, reason):
    first, second = make_candidate(1), make_candidate(3)
    response = confirm(curator, plan(curator, [first, second]), **{f"{second.pk}-day": when})
    assert reason in text_of(response)
    assert not Daily.objects.exists()


@pytest.mark.parametrize("ticked", [[], ["x"], ["\0"], ["9" * 30]])
@pytest.mark.parametrize("name", ["admin:plan", "admin:candidates-reject"])
def test_with_nothing_ticked_the_curator_is_told(curator, name, ticked):
    assert "Tick " in text_of(curator.post(reverse(name), {"deal": ticked}, follow=True))


def test_a_week_is_composed_by_clue_and_chance_under_one_title(curator):
    ask(curator, size=3, clues="Kings, then Queens, then Jacks", first_chance=60, last_chance=20)
    work()
    link = re.search(r'href="(.*spread=order.*)"', text_of(curator.get("/admin/candidates/")))[1]

    confirm(curator, curator.get(link), series="Royal week")

    dailies = Daily.objects.order_by("date")
    assert [(daily.date, daily.deal.clue, daily.title) for daily in dailies] == [
        (day(offset), clue, "Royal week") for offset, clue in enumerate("KQJ", 1)
    ]
    assert [daily.deal.chance for daily in dailies] == pytest.approx([0.6, 0.4, 0.2], abs=0.026)


@pytest.mark.parametrize(
    ("wish", "said"),
    [
        ({"clues": "Kings, Jokers"}, "'jokers' is not a clue"),
        ({"clues": "K", "level": "relaxed"}, "Only Classic"),
        ({"first_chance": 99}, "from 5% to 75%"),
        ({"last_chance": 10, "level": "relaxed"}, "from 50% to 97%"),
    ],
)
def test_a_wish_that_cannot_be_met_is_refused(curator, wish, said):
    assert said in text_of(ask(curator, size=1, **wish))
    assert not Batch.objects.exists()


def test_a_deals_page_sets_people_beside_the_simulated_player_after_the_close(curator, clock):
    daily = make_daily()
    Deal.objects.update(clue="Q", simulated_ends="40 0 60")
    play_daily(make_player(), daily, 1)
    page = reverse("admin:deal", args=[daily.deal_id])
    before = curator.get(page)
    assert "Simulated: 40% won" in before.text
    assert not {"people", "sweepers"} & set(before.context.keys())

    clock.move_to(daily.closes_at)
    after = curator.get(page)
    assert "People: 100% won" in after.text
    queens = [place for place, card in enumerate(daily.deal.row.tops, 1) if card.rank == "Q"]
    assert [place for _, place in after.context["sweepers"]] == queens
