"""The site that version 0.1.0 made, and what it answered. Its README says who did what."""

import gzip
import json
import zipfile
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from django.contrib.contenttypes.models import ContentType
from django.db import connection
from django.test import Client

from tests.upgrade.seasons import in_points

FOLDER = Path(__file__).parents[1] / "data" / "format-1"
BACKUP = FOLDER / "backup.zip"
SITE = json.loads((FOLDER / "site.json").read_text())
ANSWERS = json.loads(gzip.decompress((FOLDER / "answers.json.gz").read_bytes()))
NOW = datetime.fromisoformat(SITE["now"])
TODAY = "2026-12-02"
with zipfile.ZipFile(BACKUP) as _archive:
    SECRET_KEY = _archive.read("secret_key").decode()


@contextmanager
def connected_to(database):
    usual = connection.settings_dict["NAME"]
    try:
        _switch(database)
        yield
    finally:
        _switch(usual)


def _switch(database):
    connection.close()
    connection.settings_dict["NAME"] = database
    ContentType.objects.clear_cache()


def visitor(name):
    """A browser that still has the cookie which the released site gave it."""
    client = Client()
    if name != "anyone":
        client.cookies["sessionid"] = SITE["sessions"][name]
    return client


def cut_to(answer, old):
    """An answer without the keys that have been added since the old one."""
    if isinstance(answer, dict) and isinstance(old, dict):
        return {key: cut_to(value, old[key]) for key, value in answer.items() if key in old}
    if isinstance(answer, list) and isinstance(old, list) and len(answer) == len(old):
        return list(map(cut_to, answer, old))
    return answer


def then_and_now(name, part):
    """What this visitor was and is told, at each recorded path that holds `part`."""
    then = {path: answer for path, answer in ANSWERS["get"][name].items() if part in path}
    assert then
    then = {path: in_points(path, ANSWERS["get"][name]) for path in then}
    client = visitor(name)
    return then, cut_to({path: client.get(path).json() for path in then}, then)


class OldGame:
    """A labelled game, in its owner's browser."""

    def __init__(self, label):
        self.owner, self.id = SITE["games"][label]["owner"], SITE["games"][label]["id"]
        self.client = visitor(self.owner)
        self.page = f"/games/{self.id}/"
        self.path = f"/api/v1{self.page}"
        self.then = ANSWERS["get"][self.owner][self.path]

    @property
    def now(self):
        return self.client.get(self.path).json()

    def post(self, verb, **body):
        return self.client.post(f"{self.path}{verb}/", body, content_type="application/json")

    def act(self, verb, **body):
        reply = self.post(verb, version=self.now["version"], **body)
        assert reply.status_code == 200, reply.content
        return reply.json()

    def move(self):
        return self.act("moves", move=self.now["legal_moves"][0])

    def improve(self):
        """Play on to fewer piles than the game has ever had."""
        while self.now["best_piles"] == self.then["best_piles"]:
            self.move()

    def board_line(self):
        board = f"/api/v1/leaderboards/{self.then['daily']}/{self.then['level']}/"
        return self.client.get(board).json()["you"]
