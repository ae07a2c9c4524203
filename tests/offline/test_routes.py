"""What the offline pages give to whom, and what they store."""

import json

import pytest
from django.test import Client
from django.urls import reverse

from game.deals.models import Contest, Deal
from game.play.games import open_contest, practise_deal
from game.play.models import Game, Player
from game.puzzles.attempts import start_rated_puzzle
from game.puzzles.models import Attempt, Puzzle
from game.rules import Level
from tests.helpers import NOON, make_contest, make_daily, make_deal, make_player, run
from tests.puzzles.builders import make_puzzle
from tests.test_routes import DAY, changes_made, routes

OPEN_TO_ALL = {"service-worker", "offline", "offline-contents"}
STOCKS = {"offline-practice", "offline-puzzles"}
pytestmark = pytest.mark.usefixtures("db", "clock")


def act(client, deal, *commands, version=0, **fields):
    fields |= {"version": version, "commands": " ".join(map(str, commands))}
    return client.post(reverse("deal-act", args=[deal.pk]), fields, headers={"HX-Request": "true"})


def stock_of(client, name):
    return [row["deal"] for row in client.get(reverse(f"offline-{name}")).context["stock"]]


def test_every_route_is_listed():
    listed = {name for name, _ in routes(package="accordion_site.offline")}

    assert listed == OPEN_TO_ALL | STOCKS | {"deal-act"}


def test_looking_stores_nothing_and_takes_nothing_from_a_pool(client):
    make_daily()
    deal = make_deal(use=Deal.Use.POOL)
    make_puzzle(state=Puzzle.State.PUBLIC)

    with changes_made() as written:
        for url in [*map(reverse, OPEN_TO_ALL | STOCKS), reverse("deal-act", args=[deal.pk])]:
            assert client.get(url).status_code == 200, url

    assert not written
    assert "sessionid" not in client.cookies


def test_the_practice_stock_prefers_served_deals_and_refills(client):
    served = [make_deal(Level.RELAXED, use=Deal.Use.PRACTICE) for _ in range(2)]
    for level in [Level.RELAXED, Level.CLASSIC] * 3:
        make_deal(level, use=Deal.Use.POOL)
    before = stock_of(client, "practice")
    assert len(before) == 5
    assert {deal.pk for deal in served} < set(before)

    act(client, served[0], served[0].solution[0])

    after = stock_of(client, "practice")
    assert (len(after), served[0].pk in after) == (5, False)


def test_a_stocked_deal_becomes_one_practice_game_however_often_it_is_sent(client):
    deal = make_deal(use=Deal.Use.POOL)

    states = [act(client, deal, *deal.solution[:count]).json() for count in (2, 2, 4)]

    game = Game.objects.get()
    assert [state["version"] for state in states] == [2, 2, 4]
    assert (game.kind, game.deal.use) == (Game.Kind.PRACTICE, Deal.Use.PRACTICE)


def test_a_stocked_puzzle_is_unrated_and_another_takes_its_place(client):
    played, spare = make_puzzle(830, state=Puzzle.State.PUBLIC), make_puzzle(830)
    assert stock_of(client, "puzzles") == [played.deal_id]

    act(client, played.deal, *played.deal.solution)

    attempt = Attempt.objects.get()
    assert (attempt.purpose, attempt.outcome, attempt.change) == ("unrated", "solved", None)
    assert stock_of(client, "puzzles") == [spare.deal_id]


def test_no_hidden_deal_can_be_played_by_its_number(client):
    hidden = [
        make_daily(NOON.date() + DAY).deal,
        make_deal(),
        *(make_contest(kind).deal for kind in (Contest.Kind.ROUND, Contest.Kind.CHALLENGE)),
        *(make_puzzle(state=state).deal for state in (Puzzle.State.STOCKED, Puzzle.State.DEALT)),
    ]

    assert {act(client, deal, deal.solution[0]).status_code for deal in hidden} == {404}
    assert not Player.objects.exists()


def test_a_bad_first_command_or_someone_elses_begins_no_game(client):
    deal = make_deal(use=Deal.Use.POOL)

    assert act(client, deal, "undo").status_code >= 400
    assert act(client, deal, deal.solution[0], player="user-1").status_code == 403
    assert not Player.objects.exists()


def test_the_contents_list_open_games_and_no_hidden_or_coming_cards(client):
    ada = make_player("ada")
    client.force_login(ada.user)
    today, _ = make_daily(), make_daily(NOON.date() + DAY)
    yesterday = open_contest(ada, make_daily(NOON.date() - DAY, Level.RELAXED))
    unfinished, won = (practise_deal(ada, make_deal(use=Deal.Use.PRACTICE)) for _ in range(2))
    run(won, *won.deal.solution)
    open_contest(ada, make_contest(Contest.Kind.CHALLENGE))
    make_puzzle()
    start_rated_puzzle(ada)

    pages = client.get(reverse("offline-contents")).json()["pages"]

    games = {path for path in pages if path.startswith(("/daily/", "/games/"))}
    assert games == {
        f"/daily/{today.date}/classic/",
        f"/games/{yesterday.id}/",
        f"/games/{unfinished.id}/",
    }
    assert str(unfinished.id) not in json.dumps(Client().get(reverse("offline-contents")).json())


@pytest.mark.parametrize("route", ["account_logout", "account-delete"])
def test_leaving_clears_the_browser(client, route):
    deal = make_deal(use=Deal.Use.POOL)
    assert "Clear-Site-Data" not in act(client, deal, deal.solution[0])
    if route == "account_logout":
        client.force_login(make_player("ada").user)

    assert client.post(reverse(route))["Clear-Site-Data"] == '"storage"'
