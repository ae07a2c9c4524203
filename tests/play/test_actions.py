import random
from datetime import timedelta

import pytest

from common.refusals import Illegal, Malformed, NotFound
from game.play.actions import Stale, line_at, play_command
from game.play.games import get_game, open_contest
from game.play.models import Entry, Game
from game.rules import REDO, RESTART, UNDO, Command, Level, double_tap_move, parse_row
from tests.helpers import make_daily, make_player, play_daily, play_until_stuck, run

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


@pytest.fixture
def daily(clock):
    return make_daily(seed=1)


@pytest.fixture
def line(daily):
    return daily.deal.solution


@pytest.fixture
def game(daily):
    return open_contest(make_player("player1"), daily)


def result(game):
    return Entry.results.filter(game=game).values_list("piles", "takebacks", "seconds").first()


def stored(game):
    return Game.objects.filter(pk=game.pk).values().get(), game.log.count(), result(game)


def test_undo_and_redo_restore_the_row_exactly(game, line):
    before = run(game, *line[:5])
    after = run(before, line[5])
    undone = run(after, UNDO)
    assert get_game(game.player, game.id).row == before.row
    assert run(undone, REDO).row == after.row


def test_a_new_move_drops_what_redo_would_have_made(game, line):
    game = run(game, *line[:3], RESTART)
    assert game.state.can_redo
    other = next(move for move in game.row.legal_moves() if move != line[0])
    assert run(game, other).state.moves == (other,)


@pytest.mark.parametrize(("level", "goal"), [(Level.CLASSIC, 1), (Level.RELAXED, 5)])
def test_a_game_is_won_at_its_goal_and_that_is_final(level, goal):
    game = play_daily(make_player(), make_daily(level=level), goal)
    assert game.status == "won"
    for command in (UNDO, RESTART, Command.jump(3)):
        with pytest.raises(Illegal, match="won"):
            run(game, command)


def test_a_stuck_game_can_be_undone(game):
    game = play_until_stuck(game)
    assert (game.status, game.row.legal_moves()) == ("stuck", [])
    assert run(game, UNDO).status == "playing"


@pytest.mark.parametrize(
    "command", [UNDO, REDO, RESTART, *map(Command.jump, (-1, 0, 1, 10**30)), "AS>AS"]
)
def test_an_illegal_command_changes_nothing(game, command):
    before = stored(game)
    with pytest.raises(Illegal):
        run(game, command)
    assert stored(game) == before


def test_a_malformed_move_is_told_from_an_illegal_one():
    with pytest.raises(Malformed, match="not a move"):
        Command.move("seven")


def test_nobody_else_can_move_in_a_game(game, line):
    for stranger in (make_player(), None):
        with pytest.raises(NotFound):
            play_command(stranger, game.id, 0, Command.move(str(line[0])))


def test_a_repeated_request_succeeds_and_changes_nothing(game, line):
    game = run(game, *line[:4])
    move = Command.move(line[4])
    for command in (move, UNDO, REDO, Command.jump(2), RESTART, Command.move(str(line[0]))):
        first = play_command(game.player, game.id, game.version, command)
        before = stored(game)
        assert play_command(game.player, game.id, game.version, command).version == first.version
        assert stored(game) == before
        game = first


@pytest.mark.parametrize("version", [-1, 0, 1, 3])
def test_any_other_stale_request_gets_the_current_game(game, line, version):
    game = run(game, *line[:2])
    with pytest.raises(Stale) as stale:
        play_command(game.player, game.id, version, Command.move(str(line[0])))
    assert stale.value.game.row == game.row


def test_no_move_no_result(game):
    assert result(game) is None


def test_the_result_is_the_best_position_as_it_was_first_reached(game, line, clock):
    clock.shift(600)
    game = run(game, line[0])
    clock.shift(9.9)
    game = run(game, line[1], UNDO, REDO, line[2])
    assert result(game) == (49, 1, 9)
    clock.shift(60)
    game = run(game, RESTART, *line[:3])
    assert result(game) == (49, 1, 9)
    game = run(game, Command.jump(1), Command.jump(3), line[3])
    assert result(game) == (48, 1 + 3 + 2, 69)


def test_moves_count_until_the_close_and_not_after(game, line, daily, clock):
    clock.move_to(daily.closes_at - timedelta(seconds=1))
    game = run(game, line[0])
    clock.move_to(daily.closes_at)
    game = run(game, line[1])
    assert (result(game), game.best_piles) == ((51, 0, 0), 50)


@pytest.mark.parametrize("seed", range(5))
def test_replaying_a_log_gives_the_stored_game_and_result(game, clock, seed):
    rng = random.Random(seed)
    for _ in range(120):
        clock.shift(rng.uniform(0, 3))
        options = (
            game.row.legal_moves()[:8] + [UNDO] * game.state.can_undo + [REDO] * game.state.can_redo
        )
        if game.state.can_undo and rng.random() < 0.03:
            options = [RESTART, Command.jump(rng.randrange(game.cursor))]
        game = run(game, rng.choice(options))
        assert sum(game.row.sizes) == 52

    log = list(game.log.all())
    best, takebacks, cursor = (52,), 0, 0
    for action in log:
        takebacks, cursor = takebacks + max(cursor - action.cursor, 0), action.cursor
        row = game.deal.row.replay(line_at(game, action.version))
        if len(row) < best[0]:
            best = (len(row), takebacks, int((action.at - log[0].at).total_seconds()))
    assert result(game) == best
    assert row == get_game(game.player, game.id).row
    assert len(line_at(game, game.entry.version)) == 52 - best[0]


def test_an_action_takes_the_same_few_queries_however_long_the_log(
    game, line, django_assert_num_queries
):
    game = run(game, line[0], *[UNDO, REDO] * 50)
    player = game.player
    # The savepoint and its release, the lock, and one write of the game, its log and its entry.
    with django_assert_num_queries(4):
        play_command(player, game.id, game.version, Command.move(str(line[1])))


@pytest.mark.parametrize(
    ("row", "best_jump", "move"),
    [
        ("7C 9D 2H 7H KS", False, "7H>2H"),
        ("7C 9D 2S 7H KS", False, "7H>7C"),
        ("7C 9D 2H 7H KS", True, "7H>7C"),
        ("7C 9D 2H 7H 2S", True, "7H>7C"),
        ("7C 9D 2H 7H 7S", True, "7H>2H"),
        ("8C 9D 2S 7H KS", True, "None"),
    ],
)
def test_a_double_tap_slides_or_takes_the_jump_that_leaves_more_matches(row, best_jump, move):
    # In the third row the slide leaves 7C 9D 7H KS and the leap 7H 9D 2H KS: a tie at none.
    assert str(double_tap_move(parse_row(row), 3, best_jump=best_jump)) == move
