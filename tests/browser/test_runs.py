from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from game.runs import runs
from game.runs.models import Run
from tests.browser.table import ACTIONS, Table
from tests.helpers import make_player
from tests.puzzles.builders import losing_line
from tests.runs.builders import fold, in_play, stock_rows

SKIP = "Skip, \N{MINUS SIGN}10 s"
NOTHING_WAITS = "() => !Object.keys(localStorage).some(key => key.includes(' command '))"


def is_for_rows(response):
    return (
        "/runs/" in response.url
        and response.request.resource_type == "fetch"
        and response.status == 200
    )


def holding_the_next(page):
    """Waits, after the block, until the browser has been given the next row."""
    return page.expect_request_finished(lambda request: is_for_rows(request.response()))


def start(page):
    stock_rows()
    table = Table(page, "/runs/")
    with holding_the_next(page):
        table.button("Start the Run").click()
    return table, Run.objects.get()


def test_a_guest_plays_a_run_to_its_end(live_server, either_page, check_accessibility):
    page = either_page
    table, run = start(page)
    page.evaluate("window.isSamePage = true")
    check_accessibility(page)
    for _ in range(2):
        with holding_the_next(page):
            table.play(*in_play(run).deal.solution)
        table.shows(in_play(run).row)
    expect(page.locator("#run-score")).to_have_text("2")

    skipped = in_play(run)
    table.play(*losing_line(skipped.row))
    expect(table.note).to_contain_text("No moves left")
    page.wait_for_timeout(600)
    with holding_the_next(page):
        table.button(SKIP).dblclick()
    table.shows(in_play(run).row)
    assert (run.rung, page.evaluate("window.isSamePage")) == (3, True)
    assert page.locator("#clock").text_content() <= "2:50"

    last = in_play(run)
    table.play(last.deal.solution[0])
    expect(page.locator("#play [name=version]")).to_have_value("1")
    Run.objects.update(ends_at=timezone.now() + timedelta(seconds=3))
    page.reload()
    table.shows(last.row.play(last.deal.solution[0]))
    expect(page.get_by_role("heading", name="2 rows")).to_be_visible(timeout=10_000)
    expect(page.get_by_role("link", name="With 2, you would be 1st")).to_be_in_viewport(ratio=1)
    expect(table.button("New Run")).to_be_in_viewport(ratio=1)
    expect(page.locator(".missed-rows button")).to_have_count(2)
    check_accessibility(page)

    page.locator(".missed-rows button").first.click()
    table.shows(skipped.row)
    expect(table.button("Hint")).to_be_visible()


def test_the_next_row_comes_and_is_played_before_the_server_has_heard_of_the_win(
    live_server, phone
):
    table, run = start(phone)
    first, second = in_play(run), runs.game_on(run, 1)
    release = table.hold_requests()
    table.play(*first.deal.solution)
    table.shows(second.row)
    table.play(*second.deal.solution)
    assert in_play(run) == first
    release()
    expect(phone.locator("#run-score")).to_have_text("2")
    table.shows(in_play(run).row)
    assert run.score == 2


def test_a_tab_catches_up_with_rows_that_were_folded_elsewhere(live_server, phone, sign_in):
    stock_rows()
    run = runs.start_run(make_player("ann"))
    sign_in(phone, run.player.user)
    with holding_the_next(phone):
        table = Table(phone, "/runs/")
    fold(run, 3)
    phone.evaluate("dispatchEvent(new Event('focus'))")
    table.shows(in_play(run).row)
    expect(phone.locator("#run-score")).to_have_text("3")


@pytest.mark.parametrize("comes_back_to", ["the Run", "another page"])
def test_rows_that_were_played_on_a_dropped_line_arrive_after_a_page_load(
    live_server, phone, comes_back_to
):
    table, run = start(phone)
    first, second = in_play(run), runs.game_on(run, 1)
    phone.route(ACTIONS, lambda route: route.abort())
    table.play(*first.deal.solution)
    table.shows(second.row)
    table.play(*second.deal.solution[:2])
    address = phone.url if comes_back_to == "the Run" else f"{live_server.url}/puzzles/"
    phone.goto("about:blank")
    phone.unroute(ACTIONS)
    assert in_play(run).version == 0
    phone.goto(address)
    phone.wait_for_function(NOTHING_WAITS)
    assert (in_play(run), in_play(run).version, run.score) == (second, 2, 1)
    expect(phone.locator("#main > .notice")).to_have_count(0)
    if comes_back_to == "the Run":
        table.shows(in_play(run).row)
        expect(phone.locator("#run-score")).to_have_text("1")


def test_a_skip_shows_the_next_row_at_once_but_follows_the_unsent_moves(live_server, phone):
    table, run = start(phone)
    skipped, moves = in_play(run), in_play(run).deal.solution[:2]
    release = table.hold_requests()
    table.play(*moves)
    table.button(SKIP).click()
    table.shows(runs.game_on(run, 1).row)
    with holding_the_next(phone):
        release()
    phone.wait_for_function(NOTHING_WAITS)
    skipped.refresh_from_db()
    assert (skipped.version, Run.objects.get().rung) == (2, 1)
