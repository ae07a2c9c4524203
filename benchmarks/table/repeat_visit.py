"""Times a repeat visit on a slow line, with the service worker and, as a control, without it.

    ./run up --port 8300 &
    .venv/bin/python -m benchmarks.table.repeat_visit 8300

The delay is a relay's, because Chromium's own does not reach a service worker's requests. It plays
a move as a new guest, so point it at a site of your own.
"""

import argparse
import asyncio
import statistics
import threading
from contextlib import suppress

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.table.measure import TOPS, press
from game.rules import parse_row
from tests.chromium import find_or_install

DELAY_MS = 400
# The frame after the script's first drawing, from when the table takes moves.
WATCH = """
window.drawn = new Promise((resolve) => {
  const finish = () => resolve(performance.now());
  const afterFrame = () => requestAnimationFrame(() => setTimeout(finish));
  addEventListener("table:drawn", afterFrame, { once: true });
});
"""
IS_STORED = "caches.match('/offline/contents/unchanged').then(Boolean)"


class Relay:
    """Passes a loopback port on, holds each request back, and counts the replies' bytes."""

    def __init__(self, site_port: int) -> None:
        self.site_port, self.received = site_port, 0
        loop = asyncio.new_event_loop()
        server = loop.run_until_complete(asyncio.start_server(self._connect, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/"
        threading.Thread(target=loop.run_forever, daemon=True).start()

    async def _connect(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        from_site, to_site = await asyncio.open_connection("127.0.0.1", self.site_port)
        with suppress(OSError):
            await asyncio.gather(self._ask(reader, to_site), self._answer(from_site, writer))

    async def _ask(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        while data := await reader.read(65536):
            await asyncio.sleep(DELAY_MS / 1000)
            writer.write(data)
        writer.close()

    async def _answer(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        while data := await reader.read(65536):
            self.received += len(data)
            writer.write(data)
        writer.close()


def settle(page: Page, has_worker: bool) -> None:
    page.wait_for_load_state("networkidle")
    while has_worker and not page.evaluate(IS_STORED):
        page.wait_for_timeout(100)


def report(browser: Browser, relay: Relay, visits: int, has_worker: bool) -> None:
    context = browser.new_context(
        viewport={"width": 360, "height": 640}, service_workers="allow" if has_worker else "block"
    )
    context.add_init_script(WATCH)
    page, relay.received = context.new_page(), 0
    page.goto(relay.url)
    settle(page, has_worker)
    first = relay.received
    press(page, parse_row(page.evaluate(TOPS)).legal_moves()[0])
    page.wait_for_selector("[name=version][value='1']", state="attached")
    page.reload()
    settle(page, has_worker)

    times, relay.received = [], 0
    for _ in range(visits):
        page.close()
        page = context.new_page()
        # A visit after a while finds the worker stopped.
        devtools = context.new_cdp_session(page)
        devtools.send("ServiceWorker.enable")
        devtools.send("ServiceWorker.stopAllWorkers")
        page.goto(relay.url)
        times.append(page.evaluate("drawn"))
        settle(page, has_worker)
    print(
        f"{'with the worker' if has_worker else 'control, no worker'}: drawn after"
        f" {statistics.median(times):.0f} ms (median of {visits}), {max(times):.0f} ms at worst;"
        f" {first / 1000:.0f} kB for the first visit,"
        f" {relay.received / visits / 1000:.0f} kB for a repeat"
    )
    context.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("port", type=int, help="of a site that runs on this machine")
    parser.add_argument("--visits", type=int, default=9)
    arguments = parser.parse_args()
    relay = Relay(arguments.port)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_or_install())
        for has_worker in (False, True):
            report(browser, relay, arguments.visits, has_worker)


if __name__ == "__main__":
    main()
