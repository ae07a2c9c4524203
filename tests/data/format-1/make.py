"""Made the files beside it. It runs only in a checkout of version 0.1.0; the README says how."""

import gzip
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import django
import time_machine

HERE = Path(__file__).resolve().parent
PASSWORD = "only for the upgrade tests"
LEVELS = ["classic", "relaxed"]
# Friday to Wednesday: two weeks and two months. On the last morning two days are open.
DAYS = [date(2026, 11, 27) + timedelta(days=n) for n in range(6)]
NOW = datetime(2026, 12, 2, 10, tzinfo=UTC)

os.environ["ACCORDION_HOME"] = tempfile.mkdtemp(prefix="accordion-format-1-")
os.environ["DJANGO_SETTINGS_MODULE"] = "accordion_site.settings"
sys.path.insert(0, str(Path.cwd()))

# ruff: noqa: E402
from accordion_site.stack.home import Home
from accordion_site.stack.servers import Postgres, Redis

home = Home.from_environment()
home.prepare()
django.setup()

from accordion_site.accounts import credentials
from accordion_site.accounts.models import User
from django.contrib.auth.models import Group as Role
from django.core.cache import caches
from django.core.management import call_command
from django.test import Client

from accordion_site.owner import alerts
from game.curation import candidates, generating, health, importing, schedule
from game.curation.models import Candidate
from game.curation.previewing import preview
from game.curation.sheets.dates import Order
from game.curation.sheets.proposals import read_proposals
from game.curation.sheets.reading import read_sheet
from game.deals import stocking
from game.deals.models import Daily
from game.deals.tasks import fill_pool
from game.history import sharing
from game.play.models import Game
from game.rules import DECK, Level, Result, parse_row
from game.solver.search import solve
from leaderboard import groups, moderation, privacy, upkeep
from leaderboard.moderation.models import Flag
from tests.helpers import answer_waiting

rng = random.Random(1)
clock = time_machine.travel(datetime(2026, 11, 27, 8, tzinfo=UTC), tick=False).start()
visitors, games, reviews, hints = {}, {}, {}, {}


class Visitor:
    def __init__(self, name, *, account=True):
        self.name, self.client = name, Client(HTTP_HOST="localhost")
        visitors[name] = self
        if account:
            self.send("/accounts/signup/", username=name, password1=PASSWORD)
            self.user = User.objects.get(username=name)

    def send(self, path, **form):
        reply = self.client.post(path, form)
        assert reply.status_code == 302, (path, reply.content)
        return reply.url

    def sign_in(self, name):
        self.send("/accounts/login/", login=name, password=PASSWORD)
        del visitors[self.name]

    def api(self, path, *, wait=True, **body):
        caches["fast"].clear()
        reply = self.client.post(f"/api/v1/{path}", body, content_type="application/json")
        if reply.status_code == 202 and wait:
            answer_waiting()
            return self.api(path, **body)
        assert reply.status_code < 300, (path, reply.content)
        return reply.json()

    def start(self, day=None, level="classic"):
        self.game = self.api("games/", level=level, daily=day and str(day))
        return self

    def follow(self, path, **form):
        self.game = self.client.get(f"/api/v1{self.send(path, **form)}").json()
        return self

    def call_it(self, label):
        games[label] = {"owner": self.name, "id": self.game["id"]}
        return self

    def act(self, verb, pause=None, **body):
        clock.shift(pause or rng.uniform(1, 4))
        self.game = self.api(self.path(verb), version=self.game["version"], **body)
        return self

    def path(self, verb):
        return f"games/{self.game['id']}/{verb}/"

    def play(self, moves, pause=None):
        for move in moves:
            self.act("moves", pause, move=str(move))
        return self

    def wander(self, moves=52):
        while moves and self.game["legal_moves"]:
            self.play([rng.choice(self.game["legal_moves"])])
            moves -= 1
        return self

    def win(self, pause=None):
        """After six random moves, so that no two winners share an opening."""
        for _ in range(6):
            self.play([rng.choice(self.game["legal_moves"])], pause)
        row = parse_row(" ".join(pile["top"] for pile in self.game["piles"]))
        self.play(solve(row, self.game["goal"], seconds=30).moves, pause)
        assert self.game["status"] == "won"
        return self

    def hint(self, **options):
        return self.api(self.path("hint"), version=self.game["version"], confirm=True, **options)

    def take_hints(self, count):
        for _ in range(count):
            self.play([self.hint()["move"]])
        return self

    def review(self):
        reviews[self.game["id"]] = self.api(self.path("review"), confirm=True)
        return self

    @property
    def result(self):
        return Result.objects.get(game=self.game["id"])


def morning(day, hour=8):
    upkeep.keep_up()
    clock.move_to(datetime(day.year, day.month, day.day, hour, tzinfo=UTC))
    stocking.fill_dailies(days_ahead=3)


def curate(curator):
    """Far enough ahead that no automatic day is replaced: Postgres goes by the real clock."""
    user = curator.user.pk
    candidates.ask_for(user, 4, [Level.CLASSIC])
    while generating.make_next_candidate():
        pass
    first, second, rejected, _ = (c.deal for c in Candidate.objects.order_by("pk"))
    for deal, day, title, note in [
        (first, DAYS[4], "First of the month", "Keep the kings for last."),
        (second, date(2026, 12, 8), "Fête d’hiver", 'A note with a comma, and "quotes".'),
    ]:
        stamp = schedule.stamp(schedule.choose(user, deal, day))
        schedule.retitle(user, day, "classic", title, note, seen=stamp)
    candidates.set_rejected(user, [rejected.pk], rejected=True)
    curator.follow(f"/admin/deal/{second.pk}/reveal/", confirm="true", play="")
    curator.wander(5).call_it("test game")
    curator.send(f"/admin/deal/{first.pk}/reveal/", confirm="true")


def upload(curator):
    """Left waiting for the solver."""
    cards = " ".join(map(str, rng.sample(DECK, len(DECK))))
    sheet = read_sheet(f"date,level,title,cards\n2026-12-20,relaxed,Uploaded,{cards}")
    arguments = curator.user.pk, read_proposals(sheet, Order.UNKNOWN), Level.CLASSIC
    importing.store(*arguments, seen=preview(*arguments).stamp)


def live():
    stocking.fill_pool(size=2)
    stocking.fill_dailies(days_ahead=3)
    names = "admin curator moderator winner regular hinted reviewed hidden banned speedy copier"
    _, curator, moderator, winner, regular, hinted, reviewed, hidden, banned, speedy, copier = map(
        Visitor, names.split()
    )
    latecomer, idle, rude = map(Visitor, ["latecomer", "idle", "rude"])
    User.objects.filter(username="admin").update(is_superuser=True, is_staff=True)
    credentials.grant_role(curator.user, Role.objects.get(name="Curator"))
    credentials.grant_role(moderator.user, Role.objects.get(name="Moderator"))
    credentials.set_email(regular.user, "regular@example.com")
    token = credentials.create_token(regular.user)
    regular.send("/preferences/", theme="dark", four_colour="on")
    privacy.set_hidden(hidden.user.pk, True)
    group = groups.create_group(winner.user, "Lunch table")
    for member in (regular, hidden, copier, hinted, idle):
        groups.join(member.user, group.invitation)
    curate(curator)

    # The days that have closed.
    winner.start(DAYS[0]).win().call_it("closed win")
    regular.start(DAYS[0]).wander().act("undo").act("undo").act("redo").call_it("closed loss")
    banned.start(DAYS[0]).wander()
    hinted.start(DAYS[0]).wander(20).take_hints(4).call_it("closed, frozen")
    idle.start(DAYS[0]).call_it("closed, no move")
    absent = Visitor("absent", account=False).start(DAYS[0]).wander()
    morning(DAYS[1])
    speedy.start(DAYS[1]).win(pause=0.05).call_it("void")
    upkeep.keep_up()
    moderation.void(moderator.user, speedy.result, "Played by a script.")
    regular.start(DAYS[1]).wander(12).act("restart").wander()
    hidden.start(DAYS[1], "relaxed").win()
    # A dead heat.
    for player in (winner, rude):
        player.start(DAYS[1], "relaxed")
        for _ in range(15):
            player.play(player.game["legal_moves"][:1], pause=2)
    morning(DAYS[2])
    speedy.start(DAYS[2], "relaxed").win(pause=0.05).call_it("cleared")
    upkeep.keep_up()
    moderation.clear(moderator.user, speedy.result, "A slow connection.")
    regular.start(DAYS[2]).wander(25).call_it("improved after the close")
    morning(DAYS[3])
    absent.sign_in("latecomer")
    latecomer.game = absent.game
    latecomer.call_it("late")
    regular.start(DAYS[3]).wander()
    mistake = moderation.void(moderator.user, regular.result, "The wrong player.")
    moderation.reverse(moderator.user, mistake)
    winner.start(DAYS[3]).wander()
    aside = Visitor("aside", account=False).start(DAYS[3]).wander(8)
    aside.sign_in("regular")
    games["closed, set aside"] = {"owner": "regular", "id": aside.game["id"]}

    # Yesterday, which is still open.
    morning(DAYS[4], hour=14)
    regular.start(DAYS[2]).wander(4)
    regular.start(DAYS[4]).wander(22).call_it("yesterday")
    winner.start(DAYS[4]).wander()
    curator.start(DAYS[4]).wander(10).call_it("previewed")
    moderator.start(DAYS[4]).wander(10).call_it("frozen by a look")
    replay = f"/admin/leaderboard/flag/results/{winner.result.pk}/"
    assert moderator.client.post(replay, {"confirm": "true"}).status_code < 400
    assert Game.objects.get(pk=moderator.game["id"]).assisted
    reviewed.start(DAYS[0]).wander().call_it("archive").review()
    reviewed.follow(f"/games/{reviewed.game['id']}/play-on/", step=10).call_it("played on")

    # Practice, and links to it.
    winner.start(level="relaxed").win().call_it("shared")
    links = {"practice": sharing.share_link(Game.objects.get(pk=winner.game["id"]))}
    links["closed daily"] = sharing.share_link(Game.objects.get(pk=games["closed win"]["id"]))
    links = {name: "/" + link.split("/", 3)[3] for name, link in links.items()}
    regular.follow(links["practice"]).wander(9).act("undo").act("undo").call_it("rival")
    hinted.start().wander().call_it("lost practice")
    while not hinted.game["legal_moves"]:
        hinted.act("undo")
    hints[hinted.game["id"]] = hinted.hint()
    assert hints[hinted.game["id"]]["verdict"] == "unreachable"
    hinted.start(level="relaxed").wander(30).call_it("helped practice")
    hinted.send(f"/games/{hinted.game['id']}/solution/")
    # The line is shown in one game, and played in its twin, which was started first.
    copier.start(level="relaxed").call_it("revealed twin")
    revealed = copier.game["id"]
    copier.follow(f"/games/{revealed}/again/").wander(3).call_it("unrevealed twin")
    copier.send(f"/games/{revealed}/solution/")

    # Today.
    morning(DAYS[5])
    today = DAYS[5]
    window = Visitor("window", account=False).start(today).take_hints(30).call_it("hints only")
    copier.start(today).play(window.game["moves"]).call_it("second window")
    speedy.start(today).win(pause=0.05).call_it("held")
    winner.start(today).win().review().call_it("won, then reviewed")
    hinted.start(today).wander(12).take_hints(2).call_it("frozen by a hint")
    hinted.hint()
    reviewed.start(today).wander(14).review().call_it("frozen by a review")
    regular.start(today).wander(15).act("undo").act("undo").act("redo").call_it("open")
    aside = Visitor("aside", account=False).start(today).wander(20)
    aside.sign_in("regular")
    games["set aside"] = {"owner": "regular", "id": aside.game["id"]}
    idle.start(today).call_it("no move")
    idle.start(today, "relaxed").call_it("hint before any move").hint()
    guest = Visitor("guest", account=False)
    guest.start(today).wander(18).act("undo").call_it("guest's daily")
    guest.start().wander(6).call_it("guest's practice")
    guest.send("/preferences/", theme="light")

    for reporter in (winner, regular):
        moderation.report_name(reporter.user.pk, rude.user, "Not a nice name.")
    moderation.rename(moderator.user, rude.user.pk, "renamed", "Names must be polite.")
    visitors["renamed"] = visitors.pop("rude")
    moderation.report_name(winner.user.pk, speedy.user, "Looks like a robot.")
    moderation.ban(moderator.user, banned.user.pk, "Abuse.")
    form = {"first": DAYS[0], "last": "2026-12-31", "confirm": "on"}
    (HERE / "schedule.csv").write_bytes(curator.client.post("/admin/export/", form).content)
    upload(curator)

    # Work that the stop interrupts: one hint is answered but not collected, and two things wait.
    latecomer.start(today).wander(7).call_it("uncollected hint")
    assert latecomer.hint(wait=False) == {"waiting": True}
    answer_waiting()
    hidden.start(today).wander(9).call_it("waiting for the solver")
    clock.move_to(NOW)
    hidden.hint(wait=False)
    hidden.api(hidden.path("review"), wait=False, confirm=True)
    for queue in health.QUEUES:
        health.record_heartbeat(queue)
    for _ in range(3):
        health.record_failure(fill_pool, TimeoutError())
    alerts._claim_turn_to_mail()
    upkeep.keep_up()
    assert "very hints" in Flag.objects.get(result=copier.result).reason
    return {"token": token, "links": links, "invitation": group.invitation, "group": group.code}


def ask(client, paths):
    replies = {path: client.get(path) for path in paths}
    assert all(reply.status_code == 200 for reply in replies.values()), replies
    return {path: reply.json() for path, reply in replies.items()}


def record(facts):
    spans = [*DAYS, *(f"{period}/{day}" for period in ("week", "month") for day in DAYS[::5])]
    boards = [
        f"/api/v1/leaderboards/{span}/{level}/" for span in [*spans, "all-time"] for level in LEVELS
    ]
    dailies = [f"/api/v1/dailies/{day}/{level}/" for day in DAYS for level in LEVELS]
    own = ["/api/v1/statistics/", "/api/v1/streak/", "/api/v1/groups/", "/accounts/data/"]
    answers = {"anyone": ask(Client(HTTP_HOST="localhost"), boards + dailies)}
    for name, visitor in visitors.items():
        listed = ask(visitor.client, ["/api/v1/games/"])
        paths = [f"/api/v1/games/{game['id']}/" for game in listed["/api/v1/games/"]["results"]]
        paths += own if hasattr(visitor, "user") else [own[0], own[1], own[3]]
        paths += [board for board in boards if str(DAYS[0]) in board or str(DAYS[5]) in board][:4]
        if name == "regular":
            paths += [f"{board}?group={facts['group']}" for board in boards]
        answers[name] = listed | ask(visitor.client, paths)
    with gzip.GzipFile(HERE / "answers.json.gz", "wb", mtime=0) as file:
        file.write(json.dumps({"get": answers, "reviews": reviews, "hints": hints}).encode())
    sessions = {name: v.client.cookies["sessionid"].value for name, v in visitors.items()}
    facts |= {"now": NOW.isoformat(), "password": PASSWORD, "sessions": sessions, "games": games}
    facts["deals"] = {f"{d.date} {d.level}": d.deal_id for d in Daily.objects.order_by("date")}
    (HERE / "site.json").write_text(json.dumps(facts, indent=1) + "\n")


redis = Redis(home)
try:
    with Postgres(home, durable=False).in_use():
        redis.start()
        call_command("migrate", verbosity=0)
        call_command("collectstatic", interactive=False, verbosity=0)
        record(live())
        (HERE / "backup.zip").unlink(missing_ok=True)
        subprocess.run([sys.executable, "manage.py", "backup", HERE / "backup.zip"], check=True)
finally:
    redis.daemon.stop()
    shutil.rmtree(home.path)
