"""A player's hands and eyes at the table, for the browser tests."""

from playwright.sync_api import expect

from game.play.models import Game

ACTIONS = "**/act/"
# Cards that are about to grow are waited for, unless a pile in the hand holds them back.
CENTRE = """async (card) => {
    while (document.querySelector("[data-growing]") && !document.querySelector("#row .selected")) {
        await new Promise((resolve) => setTimeout(resolve, 50));
    }
    const { x, y, width, height } = document.getElementById(`pile-${card}`).getBoundingClientRect();
    return [x + width / 2, y + height / 2];
}"""


class Table:
    """Uses a finger on a touch screen, and otherwise the mouse."""

    def __init__(self, page, url="/classic/"):
        self.page = page
        page.goto(url)
        self.is_touch = page.evaluate("navigator.maxTouchPoints > 0")
        self.devtools = page.context.new_cdp_session(page)
        self.note, self.speech = page.locator("#note"), page.locator("#speech")

    def pile(self, card):
        return self.page.locator(f'[data-top="{card}"]')

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press_under_more(self, name):
        """A wide screen shows these buttons beside the row."""
        if not self.button(name).is_visible():
            self.button("More").click()
        self.button(name).click()

    def wait_for_growth(self):
        expect(self.page.locator("#table[data-growing]")).to_have_count(0)

    def centre(self, card):
        return self.page.evaluate(CENTRE, str(card))

    def tap(self, *cards):
        for card in cards:
            press = self.page.touchscreen.tap if self.is_touch else self.page.mouse.click
            press(*self.centre(card))

    def play(self, *moves):
        for move in moves:
            self.tap(*move)

    def double_tap(self, card):
        self.double_tap_at(*self.centre(card))

    def double_tap_at(self, x, y):
        """The taps carry their own times, so that a busy machine cannot part them."""
        now = self.page.evaluate("Date.now()") / 1000
        for count in (1, 2):
            for phase, delay in (("down", 0), ("up", 0.03)):
                self._send(phase, x, y, timestamp=now + count * 0.1 + delay, clickCount=count)

    def drag(self, start, end):
        self._send("down", *start)
        for step in range(1, 7):
            self._send("move", *(a + (b - a) * step / 6 for a, b in zip(start, end, strict=True)))
        self._send("up", *end)

    def _send(self, phase, x, y, clickCount=1, **time):
        if self.is_touch:
            kind = {"down": "touchStart", "move": "touchMove", "up": "touchEnd"}[phase]
            points = [] if phase == "up" else [{"x": x, "y": y}]
            self.devtools.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, **time}
            )
        else:
            kind = {"down": "mousePressed", "move": "mouseMoved", "up": "mouseReleased"}[phase]
            event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": clickCount}
            self.devtools.send("Input.dispatchMouseEvent", event | time)

    def hold_requests(self):
        """Stops actions on their way out, until the returned function lets them all go."""
        held, is_holding = [], [True]
        self.page.route(
            ACTIONS, lambda route: held.append(route) if is_holding else route.continue_()
        )

        def release():
            is_holding.clear()
            for route in held:
                route.continue_()

        return release

    def shown(self):
        """The top card and the count of each pile on the page."""
        piles = self.page.locator("#row .pile").evaluate_all(
            "piles => piles.map(pile => [pile.dataset.top, Number(pile.textContent || 1)])"
        )
        return [tuple(pile) for pile in piles]

    def shows(self, row):
        """Waits until the page shows this row."""
        self.page.wait_for_function(
            "row => [...document.querySelectorAll('#row .pile')].map(p => p.dataset.top).join(' ')"
            " === row",
            arg=str(row),
        )

    def saved(self, version):
        """Waits for this version, checks that the page shows the stored game, and gives that."""
        expect(self.page.locator("[name=version]")).to_have_value(str(version))
        game = Game.objects.latest("updated_at")
        assert game.version == version
        assert self.shown() == piles_of(game.row)
        return game


def piles_of(row):
    return [(str(top), size) for top, size in row.piles]


def resume(page, sign_in, game):
    """Opens a game as the account that owns it."""
    sign_in(page, game.player.user)
    return Table(page, f"/games/{game.id}/")
