import pytest
from hypothesis import given
from hypothesis import strategies as st

from common.refusals import Illegal
from game.rules import (
    REDO,
    RESTART,
    UNDO,
    Command,
    GameState,
    Level,
    Result,
    parse_line,
    parse_row,
)
from tests.helpers import winnable

ROW = parse_row("7C 9C 2H 7H")


def played(state, *commands):
    for command in commands:
        state = state.after(command if isinstance(command, Command) else Command.move(command))
    return state


@pytest.fixture
def sprint():
    row, line = winnable(1, Level.SPRINT.size)
    return GameState.at(Level.SPRINT, row), line


def test_a_command_gives_a_new_state_and_leaves_the_old_one(sprint):
    start, line = sprint
    after = played(start, line[0])
    assert (len(start.row), start.moves, start.can_undo) == (12, (), False)
    assert (len(after.row), after.moves, after.can_undo) == (11, (line[0],), True)


def test_each_move_stepped_back_is_a_takeback_and_redo_refunds_none(sprint):
    start, line = sprint
    state, seen = played(start, *line[:5]), []
    for command in (UNDO, REDO, Command.jump(2), Command.jump(4), RESTART):
        state = state.after(command)
        seen.append((state.cursor, state.takebacks, state.can_redo))
    assert seen == [(4, 1, True), (5, 1, False), (2, 4, True), (4, 4, True), (0, 8, True)]


def test_a_new_move_replaces_what_was_undone():
    state = played(GameState.at(Level.PUZZLE, ROW), "9C>7C", UNDO, "7H>2H")
    assert (state.moves, state.can_redo) == (parse_line("7H>2H"), False)


def test_a_stuck_state_can_be_undone():
    state = played(GameState.at(Level.PUZZLE, ROW), "9C>7C", "7H>2H")
    assert (state.status, state.after(UNDO).status) == ("stuck", "playing")


@pytest.mark.parametrize("command", [UNDO, REDO, RESTART, Command.jump(1)])
def test_a_win_is_final(sprint, command):
    start, line = sprint
    won = played(start, *line)
    assert (won.status, won.can_undo) == ("won", False)
    with pytest.raises(Illegal, match="won"):
        won.after(command)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (UNDO, "no move to undo"),
        (REDO, "no move to redo"),
        (RESTART, "already at its start"),
        (Command.jump(0), "no other position"),
        (Command.move("2H>9C"), "neither suit nor rank"),
        (Command.move("AS>2H"), "not on top"),
    ],
)
def test_a_refusal_says_why(command, words):
    with pytest.raises(Illegal, match=words):
        GameState.at(Level.PUZZLE, ROW).after(command)


@given(st.integers(0, 99), st.lists(st.integers(0, 99), max_size=40))
def test_a_state_is_rebuilt_exactly_from_what_a_game_stores(seed, choices):
    state = GameState.at(Level.SPRINT, winnable(seed, Level.SPRINT.size)[0])
    for choice in choices:
        if state.status == "won":
            break
        options = [*state.row.legal_moves(), *[UNDO] * state.can_undo, *[REDO] * state.can_redo]
        state = played(state, options[choice % len(options)])
        stored = (state.moves, state.cursor, state.takebacks)
        assert GameState.at(state.level, state.start, *stored) == state


def test_results_order_by_piles_then_takebacks_then_seconds():
    assert Result(1, 9, 900) < Result(2, 0, 5) < Result(2, 0, 6) < Result(2, 1, 1)
