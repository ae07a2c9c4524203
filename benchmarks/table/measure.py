"""Measures the table in Chromium, against a running site: weight, layout shift and response.

    ./run up --port 8300 &
    .venv/bin/python -m benchmarks.table.measure http://127.0.0.1:8300/

It plays today's Classic as a new guest, so point it at a site of your own.
"""

import argparse
import json
import statistics
import time
from urllib.parse import urljoin

from playwright.sync_api import Browser, Page, sync_playwright

from game.rules import Move, Row, parse_row
from game.rules.clues import moves_that_honour
from tests.chromium import find_or_install

SIZES = [(360, 640), (390, 844), (768, 1024), (1440, 900)]
DELAY_MS = 150
BURST = 10

WATCH = """
window.shift = 0;
new PerformanceObserver((list) => {
  for (const entry of list.getEntries()) window.shift += entry.value;
}).observe({ type: "layout-shift", buffered: true });

// From the release of the press that makes a move to the first frame with the pile under way.
window.lags = [];
addEventListener("pointerup", (event) => {
  const held = document.querySelector("#row .selected");
  if (!held) return;
  const start = held.getBoundingClientRect();
  const check = () => {
    const { x, y } = held.getBoundingClientRect();
    if (Math.hypot(x - start.x, y - start.y) > 1) lags.push(performance.now() - event.timeStamp);
    else requestAnimationFrame(check);
  };
  requestAnimationFrame(check);
}, true);
"""
TOPS = "[...document.querySelectorAll('#row .pile')].map((pile) => pile.dataset.top).join(' ')"


def open_table(browser: Browser, url: str, size: tuple[int, int]) -> tuple[Page, dict[str, int]]:
    """A first visit under the delay, and the bytes of each response, headers included."""
    width, height = size
    page = browser.new_context(viewport={"width": width, "height": height}).new_page()
    page.add_init_script(WATCH)
    urls: dict[str, str] = {}
    weights: dict[str, int] = {}
    network = page.context.new_cdp_session(page)
    network.on(
        "Network.requestWillBeSent", lambda e: urls.update({e["requestId"]: e["request"]["url"]})
    )
    network.on(
        "Network.loadingFinished",
        lambda e: weights.update({urls[e["requestId"]]: e["encodedDataLength"]}),
    )
    network.send("Network.enable")
    network.send(
        "Network.emulateNetworkConditions",
        {"offline": False, "latency": DELAY_MS, "downloadThroughput": -1, "uploadThroughput": -1},
    )
    page.goto(urljoin(url, "classic/"), wait_until="networkidle")
    return page, {url: size for url, size in weights.items() if not url.startswith("data:")}


def press(page: Page, move: Move) -> None:
    for card in move:
        box = page.locator(f"#pile-{card}").bounding_box()
        assert box
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def burst(page: Page, seconds_apart: float) -> tuple[Row, float]:
    """Makes the rightmost move that the clue allows, again and again, with no wait for replies."""
    row, began = parse_row(page.evaluate(TOPS)), time.perf_counter()
    clue = json.loads(page.locator("#table-state").text_content() or "")["clue"]
    for _ in range(BURST):
        move = moves_that_honour(row, clue)[-1]
        press(page, move)
        row = row.play(move)
        page.wait_for_timeout(seconds_apart * 1000)
    return row, time.perf_counter() - began


def report_first_load(browser: Browser, url: str, verbose: bool) -> None:
    for size in SIZES:
        page, weights = open_table(browser, url, size)
        elsewhere = sum(not address.startswith(url) for address in weights)
        print(
            f"{size[0]}×{size[1]}: {sum(weights.values()) / 1000:.1f} kB in {len(weights)} requests"
            f" ({elsewhere} to other hosts), layout shift {page.evaluate('shift'):.4f}"
        )
        page.context.close()
    if verbose:
        for address, weight in sorted(weights.items(), key=lambda item: -item[1]):
            print(f"{weight:8} {address}")


def report_moves(browser: Browser, url: str, rounds: int) -> None:
    lags, applied, spans = [], 0, []
    for _ in range(rounds):
        page, _ = open_table(browser, url, SIZES[0])
        row, span = burst(page, seconds_apart=0.15)
        page.wait_for_selector(f"[name=version][value='{BURST}']", state="attached")
        lags += page.evaluate("lags")
        page.reload()
        applied += page.evaluate(TOPS) == str(row)
        spans.append(span)
        page.context.close()
    print(
        f"{len(lags)} moves under {DELAY_MS} ms of delay: the pile is moving after"
        f" {statistics.median(lags):.0f} ms (median), {max(lags):.0f} ms at worst"
    )
    print(
        f"{applied} of {rounds} bursts of {BURST} moves, made in {statistics.mean(spans):.1f} s,"
        " were stored whole and in order"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", help="the front page of a running site")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--verbose", action="store_true", help="list every response's size")
    arguments = parser.parse_args()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_or_install())
        report_first_load(browser, arguments.url, arguments.verbose)
        report_moves(browser, arguments.url, arguments.rounds)


if __name__ == "__main__":
    main()
