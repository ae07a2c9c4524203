"""Times the next puzzle in Chromium, from the click to the first paint of its cards.

    ./run up --port 8300 &
    .venv/bin/python -m benchmarks.puzzles.speed http://127.0.0.1:8300/

It gives up puzzles as a new guest, so point it at a site of your own.
"""

import argparse
import statistics

from playwright.sync_api import sync_playwright

from tests.chromium import find_or_install

WATCH = """addEventListener("click", ({ timeStamp }) => {
  sessionStorage.setItem("clicked", performance.timeOrigin + timeStamp);
}, true);"""
# The cards are in the page's HTML, so its first paint has them.
SINCE_CLICK = """() => {
  const [paint] = performance.getEntriesByName("first-contentful-paint");
  const hasCards = document.querySelector("#row .pile");
  return paint && hasCards && performance.timeOrigin + paint.startTime - sessionStorage.clicked;
}"""


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name).click()
    return page.wait_for_function(SINCE_CLICK).json_value()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url")
    parser.add_argument("--puzzles", type=int, default=15)
    options = parser.parse_args()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_or_install())
        page = browser.new_page(base_url=options.url, viewport={"width": 390, "height": 844})
        page.add_init_script(WATCH)
        page.goto("/puzzles/")
        press(page, "Solve your first puzzle")
        times = []
        for _ in range(options.puzzles):
            press(page, "Give up")
            times.append(press(page, "Next puzzle"))
    print(f"next puzzle: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")


if __name__ == "__main__":
    main()
