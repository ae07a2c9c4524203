from datetime import timedelta

import pytest

from game.coach.models import Review
from game.play.models import Exposure
from game.rules import parse_line
from tests.helpers import answer_waiting
from tests.upgrade.released import ANSWERS, SITE, OldGame, cut_to, then_and_now, visitor
from tests.upgrade.releases import without_averages

pytestmark = pytest.mark.usefixtures("upgraded")

# What is meant to differ from version 0.1.0.
CHANGED = {
    # Help follows the cards, so the line that was shown in its twin counts here too.
    "unrevealed twin": {"assisted": True},
    # Help came before the first move, so these never had a result and never could.
    "previewed": {"ranked": False},
    "hint before any move": {"ranked": False},
    "hints only": {"ranked": False},
}


def with_changes(answer):
    if isinstance(answer, list):
        return list(map(with_changes, answer))
    if not isinstance(answer, dict):
        return answer
    changes = {SITE["games"][label]["id"]: change for label, change in CHANGED.items()}
    kept = {key: with_changes(value) for key, value in answer.items()}
    return kept | changes.get(answer.get("id"), {})


@pytest.mark.parametrize("name", SITE["sessions"])
def test_an_old_session_finds_its_games_and_records_whole(name):
    for part in ("/api/v1/games/", "/statistics/", "/streak/"):
        then, now = then_and_now(name, part)
        assert without_averages(now) == without_averages(with_changes(then))


@pytest.mark.parametrize("name", SITE["sessions"])
def test_a_data_download_holds_every_action_hint_and_decision(name):
    def by_id(data):
        """Games that were last played in the same instant come in any order."""
        return data | {"games": {game["id"]: game for game in data["games"]}}

    then = by_id(ANSWERS["get"][name]["/accounts/data/"])
    now = by_id(visitor(name).get("/accounts/data/").json())
    assert now["games"].keys() == then["games"].keys()
    assert cut_to(now, then) == with_changes(then)


def test_every_game_has_its_page():
    statuses = {}
    for label in SITE["games"]:
        game = OldGame(label)
        statuses[label] = game.client.get(game.page, follow=True).status_code
    assert statuses == dict.fromkeys(SITE["games"], 200)


@pytest.mark.parametrize("name", ["winner", "regular", "hinted", "idle", "curator", "latecomer"])
def test_the_pages_about_a_player_open(name):
    client = visitor(name)
    paths = ["/", "/games/", "/bests/", "/archive/", "/leaderboard/", f"/players/{name}/"]
    assert {path: client.get(path).status_code for path in paths} == dict.fromkeys(paths, 200)


def test_an_undone_move_can_be_redone():
    game = OldGame("open")
    redone = game.act("redo")
    assert redone["moves"][:-1] == game.then["moves"]
    assert game.act("undo")["takebacks"] == game.then["takebacks"] + 1


def test_a_move_whose_reply_was_lost_in_the_upgrade_can_be_sent_again():
    game = OldGame("yesterday")
    reply = game.post("moves", version=game.then["version"] - 1, move=game.then["moves"][-1])
    assert cut_to(reply.json(), game.then) == game.then


def test_a_game_that_was_set_aside_waits_for_the_close(clock):
    game = OldGame("set aside")
    move = {"version": game.then["version"], "move": game.then["legal_moves"][0]}
    assert game.post("moves", **move).json()["error"]["code"] == "protected"
    clock.shift(timedelta(days=2))
    assert game.post("moves", **move).json()["ranked"] is False


@pytest.mark.parametrize("label", ["helped practice", "archive", "closed, frozen"])
def test_help_is_remembered_when_the_cards_are_dealt_again(label):
    game = OldGame(label)
    again = game.client.post(f"{game.page}again/").url
    assert game.client.get(f"/api/v1{again}").json()["assisted"]


def test_cards_without_help_are_still_unaided():
    game = OldGame("rival")
    again = game.client.post(f"{game.page}again/").url
    assert game.client.get(f"/api/v1{again}").json()["assisted"] is False


@pytest.mark.parametrize("label", ["archive", "won, then reviewed"])
def test_a_delivered_review_needs_no_solver(label):
    game = OldGame(label)
    then = ANSWERS["reviews"][game.id]
    assert cut_to(game.post("review").json(), then) == then
    assert game.client.get(f"{game.page}review/").status_code == 200


def test_a_review_that_was_stored_without_choices_has_those_that_its_findings_settle():
    game = OldGame("archive")
    exposures = Exposure.objects.count()

    review = game.post("review").json()

    turn = review["turning_point"]
    stored = Review.objects.get(game=game.id)
    row = stored.game.deal.row.replay(parse_line(stored.line)[: turn["step"]])
    verdicts = {choice["move"]: choice["verdict"] for choice in review["choices"]}
    assert list(verdicts) == list(map(str, row.legal_moves()))
    assert verdicts.pop(turn["played"]) == "unreachable"
    assert verdicts.pop(turn["best"]) == "reachable"
    assert set(verdicts.values()) == {"unknown"}
    assert "At least 1 of" in game.client.get(f"{game.page}review/").text
    assert game.client.post(f"{game.page}review/", follow=True).status_code == 200
    assert Exposure.objects.count() == exposures


def test_an_old_figure_is_called_proved_only_where_it_must_be_the_best():
    positions = OldGame("archive").post("review").json()["positions"]
    certain = [each["piles"] <= 2 or each["best"] is None for each in positions]
    assert set(certain) == {True, False}
    assert [each["proved"] for each in positions] == certain


def test_a_delivered_hint_needs_no_solver():
    game = OldGame("lost practice")
    then = ANSWERS["hints"][game.id]
    assert cut_to(game.act("hint"), then) == then


@pytest.mark.parametrize(
    "label", ["uncollected hint", "waiting for the solver", "frozen by a hint"]
)
def test_a_stored_hint_on_an_open_daily_is_not_given_out(label):
    answer_waiting()
    game = OldGame(label)
    assert game.act("hint")["verdict"] == "unknown"
    assert game.now["assisted"] == game.then["assisted"]


@pytest.mark.parametrize("label", ["waiting for the solver", "frozen by a review"])
def test_a_review_on_an_open_daily_waits_for_the_close(label, clock):
    answer_waiting()
    game = OldGame(label)
    assert game.post("review").json()["error"]["code"] == "protected"
    clock.shift(timedelta(days=2))
    assert len(game.post("review").json()["positions"]) == len(game.then["moves"]) + 1


@pytest.mark.parametrize("link", SITE["links"].values(), ids=SITE["links"])
def test_a_share_link_names_its_sender_and_deals_the_cards(link):
    friend = visitor("anyone")
    assert "winner" in friend.get(link).text
    game = friend.get(f"/api/v1{friend.post(link).url}").json()
    assert (len(game["piles"]), game["ranked"]) == (52, False)


def test_a_share_link_leads_back_to_the_game_that_it_started():
    game = OldGame("rival")
    assert game.client.post(SITE["links"]["practice"]).url == game.page
