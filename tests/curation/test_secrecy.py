"""No future card is shown without a confirmation, and whoever has seen one is not ranked on it."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import Group
from django.urls import reverse

from game.curation import schedule
from game.curation.pages.urls import ROUTES
from game.deals.models import Daily
from game.play.models import Entry, Exposure, Game, Player
from tests.curation.helpers import day, make_candidate, staff, text_of
from tests.helpers import make_daily, make_deal, play_daily, run


def shows(response, deal):
    page = text_of(response)
    return deal.cards[:11] in page or deal.line[:11] in page or 'class="card ' in page


def reveal(client, deal, **data):
    return client.post(reverse("admin:deal-reveal", args=[deal.pk]), data, follow=True)


def is_ranked(client, daily):
    player, _ = Player.objects.get_or_create(user=client.user)
    return Entry.results.filter(game=play_daily(player, daily, 50)).exists()


def test_no_page_shows_future_cards_until_the_curator_agrees(curator):
    daily, candidate = make_daily(day(1)), make_candidate()
    schedule.choose(curator.user.pk, make_candidate().deal, day(2))
    names = ["index", "calendar", "candidates", "history", "import", "export"]
    responses = [
        *(curator.get(reverse(f"admin:{name}")) for name in names),
        curator.get(reverse("admin:day", args=[day(1), "classic"])),
        curator.get(reverse("admin:deal", args=[daily.deal_id]), {"step": 3}),
        curator.get(reverse("admin:deal", args=[candidate.pk])),
        curator.post(reverse("admin:plan"), {"deal": candidate.pk}, follow=True),
        reveal(curator, daily.deal),
        reveal(curator, daily.deal, play=""),
    ]

    for response in responses:
        assert response.status_code == 200
        assert not shows(response, daily.deal)
        assert not shows(response, candidate.deal)
    assert not Exposure.objects.exists()
    assert not Game.objects.exists()


def test_a_curator_who_looks_is_unranked_and_one_who_only_schedules_is_ranked(
    curator, colleague, clock
):
    deal = make_candidate().deal
    daily = schedule.choose(colleague.user.pk, deal, day(1))

    assert shows(reveal(curator, deal, confirm="true"), deal)
    assert not shows(colleague.get(reverse("admin:deal", args=[deal.pk])), deal)
    assert not shows(colleague.get(reverse("admin:history")), deal)
    clock.shift(timedelta(days=1))
    assert (is_ranked(curator, daily), is_ranked(colleague, daily)) == (False, True)


@pytest.mark.parametrize("was", ["automatic", "rejected"])
def test_having_seen_a_deal_outlasts_its_replacement_or_rejection(curator, colleague, clock, was):
    deal = make_daily(day(1)).deal if was == "automatic" else make_candidate().deal
    reveal(curator, deal, confirm="true")
    schedule.choose(colleague.user.pk, make_candidate().deal, day(1))
    colleague.post(reverse("admin:candidates-reject"), {"deal": deal.pk})

    colleague.post(reverse("admin:candidates-reject"), {"deal": deal.pk, "restore": ""})
    daily = schedule.choose(colleague.user.pk, deal, day(2))

    clock.shift(timedelta(days=2))
    assert not is_ranked(curator, daily)


def test_an_open_dailys_line_asks_first_and_the_result_cannot_then_improve(curator):
    daily = make_daily(day(0))
    game = play_daily(Player.objects.create(user=curator.user), daily, 50)
    assert not shows(curator.get(reverse("admin:deal", args=[daily.deal_id])), daily.deal)

    reveal(curator, daily.deal, confirm="true")
    run(game, daily.deal.solution[2])

    assert Entry.results.get().piles == 50


def test_a_closed_dailys_line_is_stepped_through_without_asking(curator):
    deal = make_daily(day(-2)).deal
    response = curator.get(reverse("admin:deal", args=[deal.pk]), {"step": 50})
    assert "Move 51 of 51" in text_of(response)
    assert not Exposure.objects.exists()


def test_a_test_play_is_an_unranked_game_that_only_its_curator_can_open(curator, client):
    deal = make_daily(day(1)).deal

    response = reveal(curator, deal, confirm="true", play="")

    game = Game.objects.get(deal=deal, kind=Game.Kind.TEST)
    assert (game.is_ranked, game.assisted) == (False, True)
    url = reverse("game", args=[game.pk])
    assert (response.status_code, response.redirect_chain[-1][0]) == (200, url)
    assert client.get(url).status_code == 404


@pytest.mark.parametrize("use", ["pool", "practice", "race", "puzzle"])
def test_deals_for_other_games_are_not_in_the_admin(curator, use):
    deal = make_deal(use=use)
    form = {"text": deal.cards, "level": "classic", "confirm": "on"}

    assert reveal(curator, deal, confirm="true").status_code == 404
    assert curator.get(reverse("admin:deal", args=[deal.pk])).status_code == 404
    assert not any(n for *_, n in curator.get(reverse("admin:candidates")).context["tabs"])
    assert "cannot be a daily" in text_of(curator.post(reverse("admin:import"), form))
    assert not Exposure.objects.exists()


def test_each_role_has_only_its_own_permission(db):
    granted = Group.objects.values_list("name", "permissions__codename")
    assert sorted(granted) == [("Curator", "curate"), ("Moderator", "moderate")]


@pytest.mark.parametrize("who", ["Moderator", "no role", "visitor"])
def test_only_curators_reach_any_of_the_curators_pages(db, clock, client, who):
    daily = make_daily(day(1))
    client = client if who == "visitor" else staff("somebody", who)

    for route, _, name in ROUTES:
        values = {"day": day(1), "level": "classic", "pk": daily.deal_id}
        args = [value for argument, value in values.items() if f":{argument}>" in route]
        for send in (client.get, client.post):
            response = send(reverse(f"admin:{name}", args=args), {"confirm": "true"})
            assert response.status_code == (302 if who == "visitor" else 403), name
    assert Daily.objects.get() == daily


def test_a_curators_first_page_offers_nothing_but_curation(curator):
    cards = curator.get(reverse("admin:index")).context["cards"]
    assert [card.name for card in cards] == [
        "Calendar",
        "Candidates",
        "Import",
        "Export",
        "Embed",
        "History",
    ]
