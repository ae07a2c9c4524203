"""People who use a running site over HTTP."""

import contextlib
import secrets
import threading
import time

import requests

from game.rules import parse_move, parse_row
from tests.stack.sites import PATIENCE, browser, eventually

PASSWORD = "a long walk by the sea"


class Visitor:
    def __init__(self, url):
        self.url = url
        self.session = browser()
        self.name = f"tester{secrets.randbelow(10**9)}"

    def get(self, path, **options):
        return self.session.get(self.url + path, timeout=PATIENCE, **options)

    def post(self, path, **options):
        if "csrftoken" not in self.session.cookies:
            self.get("/accounts/login/")
        headers = {"X-CSRFToken": self.session.cookies["csrftoken"], "Origin": self.url}
        return self.session.post(self.url + path, headers=headers, timeout=PATIENCE, **options)

    def sign_up(self):
        form = {"username": self.name, "password1": PASSWORD}
        reply = self.post("/accounts/signup/", data=form, allow_redirects=False)
        assert reply.status_code == 302, reply.text
        return self

    def open_daily(self):
        daily = self.get("/api/v1/dailies/today/classic/").json()
        self.day = daily["date"]
        reply = self.post("/api/v1/games/", json={"level": "classic", "daily": self.day})
        self._sit_down(reply)
        assert [pile["top"] for pile in self.game["piles"]] == daily["cards"]
        return self

    def practising(self):
        """The same person in another tab, at a practice deal: only there does the solver speak."""
        tab = self.another_tab()

        def dealt():
            reply = tab.post("/api/v1/games/", json={"level": "classic", "difficulty": "medium"})
            if reply.status_code != 503:
                return [reply]
            # A new site is still filling its pool, and each try counts against the rate limit.
            return time.sleep(1.5)

        (reply,) = eventually(dealt)
        tab._sit_down(reply)
        return tab

    def another_tab(self):
        tab = Visitor(self.url)
        tab.session.cookies.update(self.session.cookies)
        tab.session.verify = self.session.verify
        return tab

    def _sit_down(self, reply):
        assert reply.ok, reply.text
        self.game = reply.json()
        self.rows = [parse_row(" ".join(pile["top"] for pile in self.game["piles"]))]
        self.path = f"/api/v1/games/{self.game['id']}/"

    def _send(self, verb, **body):
        """Repeat the very same request until it is acknowledged, as a client should."""

        def answered():
            with contextlib.suppress(requests.RequestException):
                reply = self.post(f"{self.path}{verb}/", json={"version": version, **body})
                if reply.status_code not in {202, 429, 503}:
                    assert reply.status_code == 200, reply.text
                    return reply.json()

        version = self.game["version"]
        return eventually(answered)

    def take_turn(self):
        """Make a move, or take one back when deep in or stuck, and check it against the rules."""
        version = self.game["version"]
        if self.game["legal_moves"] and len(self.rows) < 10:
            move = self.game["legal_moves"][0]
            self.game = self._send("moves", move=move)
            self.rows.append(self.rows[-1].play(parse_move(move)))
        else:
            self.game = self._send("undo")
            self.rows.pop()
        assert self.game["version"] == version + 1
        assert " ".join(pile["top"] for pile in self.game["piles"]) == str(self.rows[-1])
        return self

    def hint(self):
        return self._send("hint")

    def is_ranked(self):
        results = self.get(f"/api/v1/leaderboards/{self.day}/classic/").json()["results"]
        return self.name in [result["name"] for result in results]

    @contextlib.contextmanager
    def playing(self):
        """Play in the background before, throughout and after the block."""
        stop = threading.Event()
        failures = []

        def play():
            try:
                while not stop.is_set():
                    self.take_turn()
                    time.sleep(0.02)
            except BaseException as error:
                failures.append(error)

        def see_more_moves():
            enough = self.game["version"] + 3
            eventually(lambda: failures or self.game["version"] >= enough)

        thread = threading.Thread(target=play, daemon=True)
        thread.start()
        try:
            see_more_moves()
            yield
            see_more_moves()
        finally:
            stop.set()
        thread.join()
        if failures:
            raise failures[0]
