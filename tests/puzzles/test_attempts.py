import json

import pytest

from accordion_site.privacy.data import delete_account, export
from common.refusals import Protected
from game.coach.hints import ask_hint
from game.play.actions import play_command
from game.play.carry_over import carry_over
from game.play.games import get_game, practise_deal
from game.puzzles.attempts import give_up, start_attempt, start_rated_puzzle
from game.puzzles.models import Attempt, BandOffset, Mistake, Puzzle
from game.ratings.models import Pool, RatingChange
from game.ratings.ratings import rating_of
from game.rules import RESTART, UNDO, Command
from tests.accounts.pages import PASSWORD, sign_in
from tests.helpers import answer_waiting, at_once, make_player, run
from tests.puzzles.builders import fail, make_puzzle, outcome, review, solve

pytestmark = pytest.mark.django_db


@pytest.fixture
def puzzle():
    return make_puzzle(1000)


@pytest.fixture
def game(puzzle):
    return start_rated_puzzle(make_player("ann"))


def points(player):
    return rating_of(player, Pool.PUZZLES).points


def offset():
    return sum(BandOffset.objects.values_list("points", flat=True))


def hint(game):
    ask_hint(game, game.version)
    answer_waiting()
    assert ask_hint(game, game.version)


def first_move(game):
    return run(game, game.deal.solution[0])


def test_a_clean_win_raises_the_player_and_lowers_the_band(game):
    solve(game)
    assert outcome(game) == "solved"
    assert points(game.player) > 1000
    assert -5 < offset() < 0


@pytest.mark.parametrize(
    ("end", "expected"),
    [
        (fail, "stuck"),
        (lambda game: run(first_move(game), UNDO), "took_back"),
        (lambda game: run(first_move(game), RESTART), "took_back"),
        (hint, "helped"),
        (lambda game: review(first_move(game)), "helped"),
        (lambda game: give_up(game.player, game.id), "gave_up"),
    ],
)
def test_anything_else_ends_the_try_once_and_the_player_goes_on(game, end, expected):
    end(game)
    lowered = points(game.player)
    game = get_game(game.player, game.id)
    assert solve(run(game, RESTART) if game.cursor else game).status == "won"
    give_up(game.player, game.id)
    assert (outcome(game), RatingChange.objects.count()) == (expected, 1)
    assert points(game.player) == lowered < 1000
    assert offset() > 0


def test_the_same_puzzle_waits_until_its_try_has_ended(game):
    make_puzzle()
    assert start_rated_puzzle(first_move(game).player) == game
    give_up(game.player, game.id)
    assert start_rated_puzzle(game.player).deal != game.deal


def test_a_guests_rating_moves_but_not_the_bands(puzzle):
    game = solve(start_rated_puzzle(make_player()))
    assert points(game.player) > 1000
    assert offset() == 0


def test_a_puzzle_from_a_link_moves_no_rating(puzzle):
    game = solve(start_attempt(make_player("ann"), puzzle.deal, Attempt.Purpose.UNRATED))
    assert (outcome(game), points(game.player), offset()) == ("solved", 1000, 0)


def test_a_rated_try_cannot_be_rehearsed_in_a_second_game(game):
    assert start_attempt(game.player, game.deal, Attempt.Purpose.UNRATED) == game
    with pytest.raises(Protected):
        practise_deal(game.player, game.deal)


@pytest.mark.django_db(transaction=True)
def test_two_tabs_get_one_puzzle_and_move_the_ratings_once():
    make_puzzle(1000), make_puzzle(1000)
    player = make_player("ann")
    first, second = at_once(*[lambda: start_rated_puzzle(player)] * 2)
    assert first == second
    *opening, last = first.deal.solution
    game = run(first, *opening)
    wins = [lambda: play_command(player, game.id, game.version, Command.move(last))] * 2
    replies = at_once(*wins, lambda: give_up(player, game.id))
    assert not [reply for reply in replies if isinstance(reply, Exception)]
    assert RatingChange.objects.count() == 1


def test_a_new_account_takes_over_the_guests_rating_and_open_try(puzzle):
    make_puzzle(1200)
    guest, account = make_player(), make_player("ann")
    solve(start_rated_puzzle(guest))
    earned, unfinished = points(guest), start_rated_puzzle(guest)
    carry_over(guest.pk, account.user_id)
    assert (points(account), start_rated_puzzle(account)) == (earned, unfinished)
    solve(get_game(account, unfinished.id))
    assert points(account) > earned


def test_signing_in_before_the_last_move_earns_a_rated_account_nothing(game):
    account, guest = solve(game).player, make_player()
    earned = points(account)
    make_puzzle(500)
    prepared = start_rated_puzzle(guest)
    carry_over(guest.pk, account.user_id)
    solve(get_game(account, prepared.id))
    assert points(account) == earned


def test_a_guest_whose_rating_is_not_kept_is_told_and_the_counts_follow_the_rating(game, client):
    account = solve(game).player
    account.user.set_password(PASSWORD)
    account.user.save()
    make_puzzle(700)
    client.post("/puzzles/")
    guest = solve(Attempt.objects.latest("pk").game).player
    reached = points(guest)
    sign_in(client, "ann", PASSWORD)
    page = client.get("/puzzles/progress/")
    assert f"rating of {points(account)}. The {reached} that you reached" in page.text
    assert (page.context["solved"], page.context["tried"]) == (1, 1)


def test_a_guest_whose_rating_is_kept_gets_no_warning(puzzle):
    guest, warnings = solve(start_rated_puzzle(make_player())).player, []
    carry_over(guest.pk, make_player("ann").user_id, warnings.append)
    assert warnings == []


def test_tries_and_mistakes_are_downloaded_and_deleted_with_the_account(game):
    player = review(fail(game)).player
    data = json.loads("".join(export(player.user, player)))
    assert [(each["game"], each["outcome"]) for each in data["puzzles"]] == [
        (str(game.id), "stuck")
    ]
    assert [(each["game"], each["cards"]) for each in data["mistakes"]] == [
        (str(game.id), game.deal.cards)
    ]
    delete_account(player.user)
    assert (Attempt.objects.count(), Mistake.objects.count(), Puzzle.objects.count()) == (0, 0, 1)
