"""The sites that released versions made, in tests/data, and the ways to visit them."""

import gzip
import json
import zipfile
from contextlib import contextmanager
from copy import deepcopy
from datetime import datetime
from pathlib import Path

import psycopg
from django.contrib.contenttypes.models import ContentType
from django.db import connection
from django.test import Client


class Release:
    """One format's folder. Its README says who did what."""

    def __init__(self, number):
        self.folder = Path(__file__).parents[1] / "data" / f"format-{number}"
        self.database = f"upgraded_{number}"
        self.backup = self.folder / "backup.zip"
        self.site = json.loads((self.folder / "site.json").read_text())
        self.answers = json.loads(gzip.decompress((self.folder / "answers.json.gz").read_bytes()))
        self.now = datetime.fromisoformat(self.site["now"])
        with zipfile.ZipFile(self.backup) as archive:
            self.secret_key = archive.read("secret_key").decode()

    def visitor(self, name):
        """A browser that still has the cookie which the released site gave it."""
        client = Client()
        if name != "anyone":
            client.cookies["sessionid"] = self.site["sessions"][name]
        return client

    def then_and_now(self, name, part):
        """What this visitor was and is told, at each recorded path that holds `part`."""
        then = {path: answer for path, answer in self.answers["get"][name].items() if part in path}
        assert then
        client = self.visitor(name)
        return then, cut_to({path: client.get(path).json() for path in then}, then)


def create_database(servers, name, template="template0"):
    """Gives its address."""
    with psycopg.connect(servers.database_url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return f"{servers.database_url.rpartition('/')[0]}/{name}"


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


def cut_to(answer, old):
    """An answer without the keys that have been added since the old one."""
    if isinstance(answer, dict) and isinstance(old, dict):
        return {key: cut_to(value, old[key]) for key, value in answer.items() if key in old}
    if isinstance(answer, list) and isinstance(old, list) and len(answer) == len(old):
        return list(map(cut_to, answer, old))
    return answer


class StoredGame:
    """A labelled game, in its owner's browser."""

    def __init__(self, release, label):
        self.facts = release.site["games"][label]
        self.owner, self.id = self.facts["owner"], self.facts["id"]
        self.client = release.visitor(self.owner)
        self.page = f"/games/{self.id}/"
        self.path = f"/api/v1{self.page}"
        self.then = release.answers["get"][self.owner][self.path]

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


def without_averages(answers):
    """A player's averages now leave out games that were only begun, or that help took lower."""
    answers = deepcopy(answers)
    for figures in answers.get("/api/v1/statistics/", {}).values():
        del figures["mean_piles"]
    return answers
