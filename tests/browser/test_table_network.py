"""No move is lost or doubled, whatever the network does."""

import pytest
from playwright.sync_api import expect

from game.deals.models import Daily
from game.play.games import open_contest
from game.play.models import Action, Game
from game.play.retries import latest_untried
from game.puzzles.attempts import start_rated_puzzle
from tests.browser.table import ACTIONS, Table, piles_of, resume
from tests.helpers import NOON, make_daily, make_player, run
from tests.puzzles.builders import make_puzzle, outcome


@pytest.fixture(autouse=True)
def daily(transactional_db, time_machine):
    time_machine.move_to(NOON, tick=False)
    return make_daily(seed=1)


@pytest.fixture
def line(daily):
    return daily.deal.solution


@pytest.fixture
def table(desktop, line):
    """One move in."""
    table = Table(desktop)
    table.play(line[0])
    table.saved(1)
    return table


def test_ten_moves_ahead_of_the_server_show_at_once_and_apply_in_order(either_page, daily, line):
    table = Table(either_page)
    release = table.hold_requests()

    table.play(*line[:10])

    expect(either_page.locator("#row .pile")).to_have_count(42)
    assert table.shown() == piles_of(daily.deal.row.replay(line[:10]))
    release()
    assert table.saved(10).state.moves == line[:10]


@pytest.mark.parametrize("first_arrives_alone", [False, True])
def test_a_game_played_before_its_clock_started_is_timed_from_when_its_cards_were_shown(
    desktop, daily, line, time_machine, first_arrives_alone
):
    time_machine.shift(3600)
    table = Table(desktop)
    release = table.hold_requests()
    desktop.context.set_offline(not first_arrives_alone)
    if not first_arrives_alone:
        desktop.unroute(ACTIONS)

    table.play(*line[:14])
    time_machine.shift(90)
    desktop.context.set_offline(False)
    if first_arrives_alone:
        release()

    assert table.saved(14).result == (38, 0, 90)


def test_offline_a_game_ends_and_its_rank_follows(open_page, sign_in):
    line = make_daily(level="relaxed", seed=2).deal.solution
    ada, page = make_player("ada"), open_page()
    sign_in(page, ada.user)
    run(open_contest(ada, Daily.objects.get(level="relaxed")), *line[:-1])
    table, ending = Table(page, "/relaxed/"), page.locator("#ending")
    page.clock.install()
    page.context.set_offline(True)

    table.play(line[-1])

    expect(ending).to_have_text("You won! 5 piles Your rank follows when you are back online.")
    stopped = page.locator("#clock").inner_text()
    page.clock.fast_forward(60_000)
    page.wait_for_timeout(300)
    assert page.locator("#clock").inner_text() == stopped
    page.context.set_offline(False)
    expect(ending.locator(".ending-rank")).to_be_visible()


def test_on_a_slow_line_an_ending_stays_while_the_replies_come(table, line):
    run(Game.objects.get(), *line[1:-2])
    table.page.reload()
    held, version = [], Game.objects.get().version
    table.page.route(ACTIONS, lambda route: held.append(route))
    table.play(*line[-2:])
    ending = table.page.locator("#ending")
    expect(ending).to_contain_text("You won!")

    held[0].continue_()

    expect(table.page.locator("[name=version]")).to_have_value(str(version + 1))
    assert "You won!" in ending.inner_text()


def test_offline_a_stuck_game_offers_a_way_back(table, daily):
    game = Game.objects.get()
    while (row := game.row.play(game.row.legal_moves()[0])).legal_moves():
        game = run(game, game.row.legal_moves()[0])
    table.page.reload()
    table.page.context.set_offline(True)

    table.play(game.row.legal_moves()[0])

    expect(table.page.locator("#ending")).to_contain_text(f"No moves left {len(row)} piles")
    table.button("Hint").click()
    expect(table.note).to_contain_text("The hint did not arrive")
    table.button("Undo and keep trying").click()
    expect(table.page.locator("#ending")).to_be_empty()
    table.page.context.set_offline(False)
    back = table.saved(game.version + 2)
    back.cursor, gone_to = game.cursor + 1, back.cursor
    cursor, (tried,) = latest_untried(back)
    assert gone_to == cursor < game.cursor
    expect(table.page.locator("#row .tried")).to_have_attribute("data-top", str(tried.source))


def test_all_waiting_commands_go_in_one_request(table, line):
    release, posts = table.hold_requests(), []
    table.page.on("request", lambda request: request.method == "POST" and posts.append(request))

    table.play(*line[1:8])
    release()

    table.saved(8)
    assert len(posts) == 2


def test_a_marked_form_waits_for_the_moves(table, line):
    table.page.evaluate("""document.body.insertAdjacentHTML("afterbegin",
        '<form action="/about/" data-after-moves><button name="do" value="it">Go</button></form>'
    )""")
    release = table.hold_requests()
    table.play(*line[1:4])

    table.button("Go").dblclick()
    expect(table.page.locator("form[aria-busy]")).to_have_count(1)
    release()

    expect(table.page).to_have_url("/about/?do=it")
    assert Game.objects.get().version == 4


def test_giving_a_puzzle_up_does_not_overtake_the_moves_that_solve_it(desktop, sign_in):
    make_puzzle()
    game = start_rated_puzzle(make_player("ada"))
    table = resume(desktop, sign_in, game)
    release = table.hold_requests()
    table.play(*game.deal.solution[:-1])
    desktop.locator("[formaction$='/give-up/']").click()
    table.play(game.deal.solution[-1])

    with desktop.expect_navigation():
        release()

    assert outcome(game) == "solved"


def test_a_burst_of_moves_and_undos_leaves_52_cards(table, line):
    release = table.hold_requests()

    table.play(*line[1:4])
    for key in "uuru":
        table.page.keyboard.press(key)
    release()

    assert table.saved(8).cursor == 2
    assert sum(size for _, size in table.shown()) == 52


def test_offline_an_illegal_move_is_refused_at_once_and_the_legal_ones_stand(table, daily, line):
    table.page.context.set_offline(True)
    row = daily.deal.row.replay(line[:2])
    place = row.place(line[1].source)
    stranger = next(
        card
        for card in (row.tops[place - 1], row.tops[place - 3])
        if not card.matches(line[1].source)
    )

    table.play(line[1], (line[1].source, stranger))

    expect(table.note).to_contain_text("share neither suit nor rank")
    assert table.shown() == piles_of(row)
    table.page.keyboard.press("Escape")
    table.play(*line[2:7])
    table.page.context.set_offline(False)
    assert table.saved(7).state.moves == line[:7]


def test_offline_every_kind_of_command_is_drawn_and_only_that_is_applied(table, daily, line):
    table.page.context.set_offline(True)
    rows = daily.deal.row.positions(line)

    table.play(*line[1:3])
    for press, cursor in [("Undo", 2), ("Redo", 3), ("Redo", 3)]:
        table.button(press).click(force=True)
        assert table.shown() == piles_of(rows[cursor])
    table.page.locator("#moves [value='1']").click()
    assert table.shown() == piles_of(rows[1])
    table.button("Restart").click()
    table.page.locator("#ask-restart [value=yes]").click()
    expect(table.page.locator("#row .pile")).to_have_count(52)
    table.button("Undo").click(force=True)
    move = rows[0].legal_moves()[0]
    table.double_tap(move.source)
    assert table.shown() == piles_of(rows[0].play(move))
    table.page.context.set_offline(False)

    game = table.saved(8)
    assert (game.state.moves, game.takebacks) == ((move,), 4)


def test_a_dropped_connection_says_so_and_recovers(table, line):
    table.page.context.set_offline(True)

    table.play(*line[1:4])

    expect(table.note).to_contain_text("The connection dropped. Your last moves are not saved")
    table.page.context.set_offline(False)
    assert table.saved(4).state.moves == line[:4]
    expect(table.note).not_to_contain_text("not saved")


def test_an_undo_whose_reply_was_lost_applies_once(table, line):
    table.play(line[1])
    table.saved(2)
    table.page.route(ACTIONS, lambda route: (route.fetch(), route.abort()), times=1)

    table.button("Undo").click()

    assert table.saved(3).cursor == 1
    assert Action.objects.count() == 3


@pytest.mark.parametrize(
    ("status", "words"),
    [(503, "not answering"), (500, "not answering"), (429, "too quickly"), (200, "dropped")],
)
def test_a_move_outlasts_a_site_that_cannot_take_it_yet(table, line, status, words):
    table.page.route(ACTIONS, lambda route: route.fulfill(status=status, body="Not now."))

    table.play(line[1])

    expect(table.note).to_contain_text(words)
    table.page.unroute(ACTIONS)
    assert table.saved(2).state.moves == line[:2]


def test_moves_that_a_reload_interrupts_are_still_sent(table, line):
    table.page.route(ACTIONS, lambda route: route.abort())
    table.play(*line[1:3])
    table.page.reload()
    expect(table.note).to_contain_text("not saved")

    table.page.unroute(ACTIONS)

    assert table.saved(3).state.moves == line[:3]


def test_a_stale_tab_is_refused_and_its_position_refreshed(table, line):
    run(Game.objects.get(), *line[1:3])

    table.play(line[1])

    expect(table.note).to_contain_text("moved on")
    table.saved(3)


def test_a_token_that_changed_in_another_tab_loses_no_move(table, line, live_server):
    cookie = {"name": "csrftoken", "value": "a" * 32, "url": live_server.url}
    table.page.context.add_cookies([cookie])

    table.play(line[1])

    table.saved(2)


def test_after_signing_out_elsewhere_a_move_says_that_it_was_not_saved(table, line):
    table.page.context.clear_cookies(name="sessionid")

    table.play(line[1])

    expect(table.note).to_contain_text(
        "signed in or out elsewhere, so your last moves are not saved"
    )
    assert Game.objects.get().version == 1


def test_a_move_costs_one_request(table, line):
    requests = []
    table.page.on("request", lambda request: requests.append(request.url))

    for version in (2, 3):
        table.play(line[version - 1])
        game = table.saved(version)

    assert [url.split("/games/")[-1] for url in requests if "/clock/" not in url] == [
        f"{game.id}/act/"
    ] * 2
