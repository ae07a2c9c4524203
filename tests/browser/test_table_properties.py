"""The script's rule book against the perft counts, and the whole table against a bad network."""

import csv
import random
from pathlib import Path

import pytest
from django.templatetags.static import static
from playwright.sync_api import expect

from game.play.models import Game
from game.rules import REDO, RESTART, UNDO, Command, GameState, Level, double_tap_move, parse_row
from tests.browser.table import ACTIONS, Table, piles_of
from tests.helpers import NOON, make_daily, make_player, run

PERFT = Path(__file__).parents[1] / "data" / "perft.tsv"
ASK_THE_RULES = """async ([url, cards]) => {
    const { deal, doubleTapTarget, legalMoves, play } = await import(url);
    const perft = (row, depth) => depth === 1
        ? legalMoves(row).length
        : legalMoves(row).reduce((sum, move) => sum + perft(play(row, move), depth - 1), 0);
    const row = deal(cards);
    const taps = (best) => row.map((_, place) => doubleTapTarget(row, place, best) ?? null);
    return [[1, 2, 3].map((depth) => perft(row, depth)), [taps(false), taps(true)]];
}"""


@pytest.fixture(autouse=True)
def daily(transactional_db, time_machine):
    time_machine.move_to(NOON, tick=False)
    return make_daily(seed=1)


def test_the_script_counts_the_perft_figures_and_double_taps_as_the_server_does(desktop):
    desktop.goto("/classic/")
    cases = list(csv.DictReader(PERFT.read_text().splitlines(), delimiter="\t"))
    assert cases
    for case in cases:
        counts, taps = desktop.evaluate(ASK_THE_RULES, [static("js/table/rules.js"), case["row"]])

        assert counts == [int(case[f"depth_{depth}"]) for depth in (1, 2, 3)]
        row = parse_row(case["row"])
        for best_jump, targets in zip((False, True), taps, strict=True):
            moves = [double_tap_move(row, place, best_jump=best_jump) for place in range(len(row))]
            assert targets == [move and str(move.target) for move in moves]


def give_random_input(table, state, rng):
    """Gives the state that the rules lead to, which is the same one if they refuse."""
    row, keys = state.row, table.page.keyboard
    kind = rng.choice(["move", "move", "move", "any key", "undo", "redo", "jump"])
    if kind == "move":
        move = rng.choice(row.legal_moves())
        table.pile(move.source).press(str(row.distance(move)))
        return state.after(Command.move(move))
    if kind == "any key":
        place, distance = rng.randrange(3, len(row)), rng.choice([1, 3])
        table.pile(row.tops[place]).press(str(distance))
        legal = [move for move in row.moves_from(place) if row.distance(move) == distance]
        return state.after(Command.move(legal[0])) if legal else state
    if kind == "jump":
        cursor = rng.randint(0, len(state.moves))
        table.page.locator(f"#moves [value='{cursor}']").press("Enter")
        return state if cursor == state.cursor else state.after(Command.jump(cursor))
    keys.press(kind[0])
    command, is_possible = (UNDO, state.can_undo) if kind == "undo" else (REDO, state.can_redo)
    return state.after(command) if is_possible else state


@pytest.mark.parametrize("seed", [1, 2])
def test_whatever_is_dropped_or_reloaded_the_stored_game_is_the_one_on_screen(desktop, daily, seed):
    rng, network = random.Random(seed), random.Random(-seed)
    tabs = [Table(desktop), Table(desktop.context.new_page())]
    move = daily.deal.solution[0]
    tabs[0].play(move)
    state, version = tabs[0].saved(1).state, 1
    assert state == GameState.at(Level.CLASSIC, daily.deal.row, (move,))

    def lose_some(route):
        fate = network.choice(["arrives", "arrives", "request lost", "reply lost"])
        if fate == "arrives":
            return route.continue_()
        if fate == "reply lost":
            route.fetch()
        return route.abort()

    desktop.context.route(ACTIONS, lose_some)
    for _ in range(24):
        table = rng.choice(tabs)
        if rng.random() < 0.1:
            table.page.reload()
        table.shows(state.row)
        before, state = state, give_random_input(table, state, rng)
        version += state != before
        assert table.shown() == piles_of(state.row)
    desktop.context.unroute_all(behavior="wait")

    for table in tabs:
        table.page.evaluate("dispatchEvent(new Event('online'))")
        table.saved(version)
        expect(table.page.get_by_role("dialog")).to_have_count(0)
    assert Game.objects.get().state == state


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_stored_best_is_the_best_that_was_drawn(desktop, sign_in, daily, seed):
    """Each stretch is played with no signal, from before the first move, and ends in a mishap."""
    rng, ada = random.Random(seed), make_player("ada")
    table, state = Table(desktop), GameState.at(Level.CLASSIC, daily.deal.row)
    best = len(state.row)
    for mishap in ["sign up", *rng.sample(["another device", "another page", "lost reply"], 3)]:
        desktop.context.route(ACTIONS, lambda route: route.abort())
        # It ends below its best, which is then no position that the server would reach anyway.
        while len(state.row) >= best:
            state = give_random_input(table, state, rng)
        best = len(state.row)
        desktop.keyboard.press("u")
        state = state.after(UNDO)
        table.shows(state.row)
        desktop.goto("about:blank")
        desktop.context.unroute_all(behavior="wait")

        if mishap == "sign up":
            sign_in(desktop, ada.user)
        elif mishap == "another device":
            game = Game.objects.get()
            run(game, RESTART if game.cursor else game.row.legal_moves()[0])
        elif mishap == "lost reply":
            desktop.context.route(ACTIONS, lambda route: (route.fetch(), route.abort()), times=1)
        desktop.goto("/about/" if mishap == "another page" else "/classic/")
        if mishap == "another device":
            desktop.locator(f"#ask-line [value={rng.choice(['here', 'elsewhere'])}]").click()
            expect(desktop.locator("#ask-line")).to_be_hidden()
        desktop.wait_for_function("() => !Object.keys(localStorage).join().includes('command')")

        game = ada.games.get()
        assert game.result.piles == game.best_piles == best
        table, state = Table(desktop), game.state
