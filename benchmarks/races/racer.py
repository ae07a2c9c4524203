"""Simulated browsers, which make the requests that a race's pages and scripts make."""

import asyncio
import gzip
import json
import random
import re
import time
from collections import defaultdict
from dataclasses import dataclass, field
from urllib.parse import urlencode

from game.rules import parse_row

PULSE_SECONDS = 1.0


@dataclass
class Record:
    """What all the screens saw. Times are `time.time()`, because the server's clock is this one."""

    move_seconds: list = field(default_factory=list)
    dealt_at: list = field(default_factory=list)
    moves: dict = field(default_factory=lambda: defaultdict(list))
    """By racer: when each move was made, and the piles that it left."""
    pulses: dict = field(default_factory=lambda: defaultdict(list))
    """By screen: when each pulse came, and its bytes, which are read after the race."""
    failures: list = field(default_factory=list)


class Browser:
    def __init__(self, port, record):
        self.port, self.record, self.cookies, self.idle = port, record, {}, []

    async def send(self, path, form=None, *, is_script=False):
        """The status, headers and packed body. A busy connection is never waited for."""
        reader, writer = (
            self.idle.pop() if self.idle else await asyncio.open_connection("127.0.0.1", self.port)
        )
        body = urlencode(form or {})
        lines = [
            f"{'GET' if form is None else 'POST'} {path} HTTP/1.1",
            f"Host: 127.0.0.1:{self.port}",
            "Accept-Encoding: gzip",
            "Cookie: " + "; ".join(f"{key}={value}" for key, value in self.cookies.items()),
            f"X-CSRFToken: {self.cookies.get('csrftoken', '')}",
            "Content-Type: application/x-www-form-urlencoded",
            f"Content-Length: {len(body)}",
            *(["HX-Request: true"] if is_script else []),
        ]
        try:
            writer.write("\r\n".join([*lines, "", body]).encode())
            head = await reader.readuntil(b"\r\n\r\n")
        except (asyncio.IncompleteReadError, ConnectionError):
            # The server closed it while it was idle.
            return await self.send(path, form, is_script=is_script)
        first, *rest = head.decode().strip().split("\r\n")
        fields = (line.split(":", 1) for line in rest)
        pairs = [(name.lower(), value.strip()) for name, value in fields]
        for name, value in pairs:
            if name == "set-cookie":
                self.cookies.update([value.split(";")[0].split("=", 1)])
        status, headers = int(first.split()[1]), dict(pairs)
        content = await reader.readexactly(int(headers.get("content-length", 0)))
        self.idle.append((reader, writer))
        if status >= 500:
            self.record.failures.append(f"{status} for {path}")
        return status, headers, content

    async def open(self, path, form=None):
        status, headers, content = await self.send(path, form)
        if status == 302:
            return await self.open(headers["location"])
        if status != 200:
            raise RuntimeError(f"{path} gave {status}")
        self.path, self.page = path, text_of(content)

    def given(self, name):
        return json.loads(re.search(rf'id="{name}"[^>]*>(.*?)</script>', self.page)[1])

    async def follow(self, until, on_round=None):
        """Ask for the pulse until this time, and load the page again when the round is called."""
        live, is_waiting = self.given("race-state"), True
        await asyncio.sleep(random.random() * PULSE_SECONDS)
        here_at = time.time() + random.random() * live["hereEvery"]
        while (asked_at := time.time()) < until():
            url = live["pulseUrl"]
            if live["here"] and asked_at > here_at:
                here_at += live["hereEvery"]
                url += live["here"]
            status, _, content = await self.send(url, is_script=True)
            if status == 200:
                self.record.pulses[self].append((time.time(), content))
            if is_waiting and status == 200 and '"scene": "round' in text_of(content):
                is_waiting = False
                await self.open(self.path)
                if on_round:
                    on_round()
            await asyncio.sleep(asked_at + PULSE_SECONDS - time.time())

    async def play(self, pause, until):
        """Fetch the cards at the start, then make a move every `pause` seconds."""
        live, state = self.given("race-state"), self.given("table-state")
        self.racer = live["me"]
        if not state["cards"]:
            await asyncio.sleep(live["pulse"]["race"]["opensAt"] - time.time())
            url = re.search(r'data-cards="(.*?)"', self.page)[1]
            while (reply := await self.send(url, is_script=True))[0] != 200:
                await asyncio.sleep(0.05)
            state |= json.loads(text_of(reply[2]))
        self.record.dealt_at.append(time.time())
        row = parse_row(state["cards"])
        await asyncio.sleep(1 + random.random() * pause)
        while (made_at := time.time()) < until() and (moves := row.legal_moves()):
            row = row.play(move := random.choice(moves))
            form = {"move": move, "version": state["version"], "player": state["player"]}
            status, _, content = await self.send(state["url"], form, is_script=True)
            if status != 200:
                return self.record.failures.append(f"{status} for a move")
            self.record.move_seconds.append(time.time() - made_at)
            self.record.moves[self.racer].append((made_at, len(row)))
            state |= json.loads(text_of(content))
            await asyncio.sleep(made_at + pause - time.time())


def text_of(content):
    return (gzip.decompress(content) if content[:2] == b"\x1f\x8b" else content).decode()
