"""Times a change of row in Chromium, from the click to the frame that has the new cards.

    ./run up --port 8300 &
    .venv/bin/python -m benchmarks.puzzles.speed http://127.0.0.1:8300/

It gives up puzzles and plays a Run as a new guest, so point it at a site of your own.
"""

import argparse
import statistics

from playwright.sync_api import sync_playwright

from game.rules import parse_row
from game.solver.exact import odds_of
from tests.chromium import find_or_install

DELAY_MS = 400
# Only a new row adds five piles at once. A timeout set in a frame runs after its paint.
WATCH = """() => {
  const row = document.getElementById("row");
  let pressedAt;
  addEventListener("pointerup", ({ timeStamp }) => (pressedAt = timeStamp), true);
  window.changes = [];
  new MutationObserver((records) => {
    if (records.filter(({ addedNodes }) => addedNodes.length).length < 5) return;
    requestAnimationFrame(() => setTimeout(() => changes.push(performance.now() - pressedAt)));
  }).observe(row, { childList: true });
}"""
CARDS = "[...document.querySelectorAll('#row .pile')].map((pile) => pile.dataset.top).join(' ')"


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name).click()
    page.wait_for_selector("#table.scripted")


def next_puzzles(page, count):
    page.goto("/puzzles/")
    press(page, "Solve your first puzzle")
    for _ in range(count):
        press(page, "Give up")
        page.evaluate(WATCH)
        page.get_by_role("button", name="Next puzzle").click()
        yield page.wait_for_function("() => changes[0]").json_value()


def next_rows(page, count):
    page.goto("/runs/")
    press(page, "Start the Run")
    page.evaluate(WATCH)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    line = {"offline": False, "latency": DELAY_MS, "downloadThroughput": -1, "uploadThroughput": -1}
    devtools.send("Network.emulateNetworkConditions", line)
    for number in range(count):
        for move in odds_of(parse_row(page.evaluate(CARDS))).line:
            page.wait_for_timeout(300)
            for card in move:
                page.locator(f'#row [data-top="{card}"]').click()
        yield page.wait_for_function(f"() => changes[{number}]").json_value()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url")
    parser.add_argument("--rows", type=int, default=10)
    options = parser.parse_args()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_or_install())
        page = browser.new_page(base_url=options.url, viewport={"width": 390, "height": 844})
        for name, timed in (("next puzzle", next_puzzles), ("next row of a Run", next_rows)):
            times = list(timed(page, options.rows))
            print(f"{name}: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")


if __name__ == "__main__":
    main()
