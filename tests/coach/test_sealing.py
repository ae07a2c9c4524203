"""Until a contest closes, nothing from the solver reaches a player who has not won it."""

import re
from functools import partial

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from django.utils import timezone

from game.coach.models import Hint, Review, StoredVerdict
from game.deals.models import Contest, Deal
from game.play.carry_over import carry_over
from game.play.games import get_game, open_contest
from game.play.models import Entry, Exposure, Game, Player
from game.rules import UNDO, format_line
from game.rules.suggestions import suggest
from tests.helpers import (
    answer_waiting,
    give_help,
    make_contest,
    make_daily,
    make_deal,
    make_player,
    play_daily,
    play_until_stuck,
    run,
)
from tests.leaderboard.builders import visitor
from tests.pages import attribute

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


@pytest.fixture
def daily(clock):
    return make_daily(seed=1)


def by_api(client, game, what):
    url = reverse(f"api:{what}", args=[game.id])
    return client.post(url, {"version": game.version}, "application/json")


def by_page(client, game, name, **fields):
    url = reverse(name, args=[game.id])
    return client.post(url, {"version": game.version, **fields}, follow=True)


def refusal(response):
    return response.status_code, response.json()["error"]["code"]


def solver_was_asked():
    return any(model.objects.exists() for model in (Hint, Review, StoredVerdict, Exposure))


def assert_sealed(client, game):
    """Every way to a review, the line or a second game on these cards."""
    games = Game.objects.count()
    assert refusal(by_api(client, game, "review")) == (403, "protected")
    for page in (
        client.get(reverse("review", args=[game.id])),
        by_page(client, game, "review"),
        by_page(client, game, "review", result=""),
    ):
        assert "The review opens on" in page.text
        assert "replay" not in page.context
    assert by_page(client, game, "play-on", step=0).status_code == 403
    assert by_page(client, game, "play-on", step=1).status_code == 400
    assert by_page(client, game, "game-again").status_code == 403
    closed = [
        reverse("game-solution", args=[game.id]),
        reverse("shared-deal", args=[game.deal.code, game.share_code]),
    ]
    if game.daily:
        closed.append(reverse("daily-solution", args=[game.daily.date, game.level]))
    for url in closed:
        assert (client.get(url).status_code, client.post(url).status_code) == (403, 403), url
    assert Game.objects.count() == games


@pytest.mark.parametrize("name", [None, "rival"])
def test_hints_give_only_what_the_rules_and_the_clue_suggest_and_then_hand_over(daily, name):
    Deal.objects.update(clue="Q")
    player = make_player(name)
    client, game = visitor(name or player), play_daily(player, daily, 30)
    while len(game.row) > 24:
        hint = by_api(client, game, "hint").json()
        assert hint == {
            "verdict": "unknown",
            "move": str(suggest(game.row, "Q")),
            "suggestion": True,
            "piles": None,
            "proved": False,
            "rewind_to": None,
        }
        game = run(game, hint["move"])
    assert (game.result.piles, game.status) == (24, "playing")
    assert by_api(client, game, "hint").json()["move"] is None
    assert_sealed(client, game)
    assert not solver_was_asked()


def test_the_seal_holds_to_the_last_second_and_no_longer(client, player, daily, clock):
    game = play_daily(player, daily, 10)
    clock.move_to(daily.closes_at)
    clock.shift(-1)
    assert_sealed(client, game)
    assert by_api(client, game, "hint").json()["suggestion"]
    clock.shift(1)
    assert [by_api(client, game, what).status_code for what in ("hint", "review")] == [202, 202]


def test_a_suggestion_says_that_it_is_one_and_stores_nothing(client, daily):
    page = client.post(reverse("daily-hint", args=[daily.date, daily.level]), {"version": 0})
    move = suggest(daily.deal.row)
    assert "A suggestion." in page.text
    assert attribute(page.text, "button", "value", classes="hint-source") == str(move.source)
    assert attribute(page.text, "button", "value", classes="hint-target") == str(move.target)
    assert not any(model.objects.exists() for model in (Player, Game, Session))


def test_a_suggestion_is_free(client, player, daily, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"hint": {"player": "1/hour"}}
    game = play_daily(player, daily, 4)
    for _ in range(2):
        assert by_page(client, game, "game-hint").status_code == 200
        assert by_api(client, game, "hint").status_code == 200
    won = run(game, *daily.deal.solution[48:])
    assert (won.result.piles, won.is_won_unaided, won.assisted) == (1, True, False)


def test_a_suggestion_for_a_position_that_was_left_is_refused(client, player, daily):
    game = play_daily(player, daily, 50)
    run(game, UNDO)
    assert refusal(by_api(client, game, "hint")) == (409, "stale")
    assert by_page(client, game, "game-hint").status_code == 409


def test_what_the_solver_said_before_the_seal_is_not_said_again(client, player, daily):
    game = play_daily(player, daily, 51)
    other = next(move for move in game.row.legal_moves() if move != suggest(game.row))
    known = {"row": str(game.row), "verdict": "reachable", "move": str(other), "piles": 1}
    StoredVerdict.objects.create(goal=1, **known)
    Hint.objects.create(game=game, version=game.version, **known)
    Review.objects.create(
        game=game,
        line=format_line(game.moves_made),
        findings=[["reachable", 1, str(other), True]] * 2,
        delivered_at=timezone.now(),
    )
    give_help(game)
    assert_sealed(client, game)
    assert by_api(client, game, "hint").json()["move"] == str(suggest(game.row))
    assert "You can still win" not in by_page(client, game, "game-hint").text
    (stored,) = client.get(reverse("account-download")).json()["games"]
    assert (stored["moves"], stored["hints"]) == ([str(daily.deal.solution[0])], [])
    assert str(other) not in str(stored)


def test_no_page_about_an_open_daily_holds_a_move_that_the_player_did_not_make(
    client, player, daily
):
    game = play_daily(player, daily, 28)
    for url in (
        reverse("account-download"),
        *(reverse(name, args=[game.id]) for name in ("game", "review", "share-game")),
    ):
        response = client.get(url)
        written = set(re.findall(r"\b([2-9TJQKA][CDHS])(?:>|&gt;)(\w\w)", response.text))
        assert response.status_code == 200
        assert written <= {tuple(map(str, move)) for move in game.moves_made}, url
        assert daily.deal.code not in response.text, url


def set_aside(player, daily, piles):
    play_daily(player, daily, 51)
    (game,) = carry_over(play_daily(make_player(), daily, piles).player_id, player.user_id)
    return game


def test_a_game_that_was_set_aside_is_sealed_too(client, player, daily):
    game = set_aside(player, daily, 10)
    assert_sealed(client, game)
    assert refusal(by_api(client, game, "hint")) == (403, "protected")
    assert refusal(by_api(client, game, "undo")) == (403, "protected")
    assert by_page(client, game, "game-hint").status_code == 403
    assert client.get(reverse("share-game", args=[game.id])).status_code == 403
    assert not solver_was_asked()


def test_a_win_that_was_set_aside_warns_before_its_review_ends_the_ranked_game(
    client, player, daily
):
    won = set_aside(player, daily, 1)
    url = reverse("review", args=[won.id])
    ending = client.get(reverse("game", args=[won.id])).text
    assert f'href="{url}"' in ending
    assert f'formaction="{url}"' not in ending
    assert "its result can no longer improve" in client.get(url).text
    client.post(url)
    answer_waiting()
    assert "replay" in client.post(url, follow=True).context
    run(open_contest(player, daily), *daily.deal.solution[1:])
    assert Entry.results.get().piles == 51


@pytest.mark.parametrize("make", [make_daily, partial(make_contest, Contest.Kind.CHALLENGE)])
def test_a_winner_has_the_review_at_once_and_keeps_the_result(client, player, make):
    won = play_daily(player, make(seed=1), 1)
    assert "Review the game" in client.get(reverse("game", args=[won.id]), follow=True).text
    assert by_api(client, won, "review").status_code == 202
    answer_waiting()
    found = by_api(client, won, "review").json()
    assert (len(found["positions"]), found["turning_point"]) == (won.deal.size, None)
    game = get_game(player, won.id)
    assert (game.result.piles, game.is_ranked, game.is_won_unaided) == (1, True, True)


@pytest.mark.parametrize("kind", [Contest.Kind.ROUND, Contest.Kind.CHALLENGE])
def test_any_other_open_contest_has_no_hint_at_all(client, player, clock, kind):
    contest = make_contest(kind)
    game = play_daily(player, contest, 10)
    assert refusal(by_api(client, game, "hint")) == (403, "protected")
    page = by_page(client, game, "game-hint")
    assert (page.status_code, "have no hints" in page.text) == (403, True)
    assert_sealed(client, game)
    assert not solver_was_asked()
    clock.move_to(contest.closes_at)
    assert by_api(client, game, "review").status_code == 202
    # A round's game takes no more moves, so it has no hint either.
    assert by_api(client, game, "hint").status_code == (403 if kind == "round" else 202)


def test_a_stuck_player_is_told_when_the_review_opens_and_can_practise(client, player, daily):
    play_until_stuck(open_contest(player, daily))
    spare = make_deal(use="pool", seed=2)
    page = client.get("/").text
    assert f'The review opens on <time datetime="{daily.closes_at.isoformat()}"' in page
    assert "Review the game" not in page

    form = re.search(r'action="/practice/">(.*?)Practise with exact hints', page, re.S)[1]
    fields = dict(re.findall(r'name="(\w+)" value="(\w+)"', form))
    game = client.post("/practice/", fields, follow=True).context["game"]
    assert game.deal == spare
    assert by_api(client, game, "hint").status_code == 202
