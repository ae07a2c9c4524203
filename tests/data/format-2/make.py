"""Made the files beside it. It runs only in a checkout of version 0.2.0; the README says how."""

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
from unittest.mock import patch

import django
import oidc_provider_mock
import time_machine
from playwright.sync_api import sync_playwright

HERE = Path(__file__).resolve().parent
PASSWORD = "only for the upgrade tests"
ISSUER = "http://provider.test"
LEVELS = ["classic", "relaxed"]
CLOSED, TODAY, CURATED, TITLED = (date(2026, 12, day) for day in (25, 28, 30, 31))
NOW = datetime(2026, 12, 28, 10, tzinfo=UTC)

os.environ.update(
    ACCORDION_HOME=tempfile.mkdtemp(prefix="accordion-format-2-"),
    AUTHLIB_INSECURE_TRANSPORT="1",
    DJANGO_ALLOW_ASYNC_UNSAFE="true",
    DJANGO_SETTINGS_MODULE="accordion_site.settings",
)
sys.path.insert(0, str(Path.cwd()))

# ruff: noqa: E402
from accordion_site.stack.home import Home
from accordion_site.stack.servers import Postgres, Redis

home = Home.from_environment()
home.prepare()
django.setup()

from accordion_site.accounts import credentials
from accordion_site.accounts.models import PendingMail, User
from django.core.cache import caches
from django.core.management import call_command
from django.template import Template
from django.test import Client, override_settings
from django.test.testcases import LiveServerThread
from django.test.utils import instrumented_test_render
from game.puzzles.making import find_puzzle
from game.puzzles.pool import add_puzzle

from game.curation import candidates, generating, schedule
from game.curation.models import Candidate
from game.deals import stocking
from game.play.models import Game
from game.puzzles.course.lessons import LESSONS
from game.puzzles.tasks import prepare_mistakes
from game.races import settling, stock
from game.races.models import Race
from game.rules import Level
from leaderboard import upkeep
from leaderboard.groups import membership
from leaderboard.moderation import decisions
from tests import chromium
from tests.accounts import ways_in
from tests.browser.table import ACTIONS, Table
from tests.course.test_pages import win as win_drill
from tests.helpers import answer_waiting
from tests.owner.identities import picture
from tests.puzzles.builders import losing_line

# The release's test helpers read a page's context.
Template._render = instrumented_test_render
rng = random.Random(2)
clock = time_machine.travel(datetime(2026, 12, 25, 8, tzinfo=UTC), tick=False).start()
visitors, games, races, challenges, reviews, facts = {}, {}, {}, {}, {}, {}


class Visitor:
    def __init__(self, name, *, account=True):
        self.name, self.client = name, Client(HTTP_HOST="localhost")
        visitors[name] = self
        if account:
            self.send("/accounts/signup/", username=name, password1=PASSWORD)

    @property
    def user(self):
        return User.objects.get(username=self.name)

    @property
    def deal(self):
        return Game.objects.get(pk=self.game["id"]).deal

    def send(self, path, **form):
        reply = self.client.post(path, form)
        assert reply.status_code == 302, (path, reply.content)
        return reply.url

    def api(self, path, **body):
        caches["fast"].clear()
        reply = self.client.post(f"/api/v1/{path}/", body, content_type="application/json")
        if reply.status_code == 202:
            answer_waiting()
            return self.api(path, **body)
        assert reply.status_code < 300, (path, reply.content)
        return reply.json()

    def get(self, path):
        return self.client.get(f"/api/v1/{path}/").json()

    def start(self, path, **body):
        self.game = self.api(path, **body)
        return self

    def daily(self, day, level="classic"):
        return self.start("games", level=level, daily=str(day))

    def sit_at(self, code):
        self.game = self.get(f"games/{self.get(f'races/{code}')['game']}")
        return self

    def call_it(self, label):
        rest = self.deal.solution[len(self.game["moves"]) :]
        games[label] = {"owner": self.name, "id": self.game["id"]}
        if label.startswith("open"):
            games[label]["win"] = " ".join(map(str, rest))
        return self

    def play(self, moves):
        for move in moves:
            clock.shift(rng.uniform(1, 2))
            path = f"games/{self.game['id']}/moves"
            self.start(path, version=self.game["version"], move=str(move))
        return self

    def follow_line(self, moves=None):
        return self.play(self.deal.solution[:moves])

    def wander(self, moves):
        for _ in range(moves):
            self.play([rng.choice(self.game["legal_moves"])])
        return self

    def host(self, label, *others, **options):
        code = races[label] = self.api("races", level="sprint", **options)["code"]
        for other in others:
            other.api(f"races/{code}/join", name="" if other.name != "guest" else "Gus")
        return code

    def challenge(self, label, *players, **options):
        code = challenges[label] = self.api("challenges", level="sprint", **options)["code"]
        for moves, player in enumerate(players, start=3):
            nickname = "Gus" if player.name == "guest" else ""
            player.start(f"challenges/{code}/start", name=nickname).follow_line(moves)


def play_round(code, winner, *others):
    race = Race.objects.get(code=code)
    if not race.is_public:
        winner.api(f"races/{code}/start")
    clock.move_to(Race.objects.get(code=code).current.opens_at + timedelta(seconds=2))
    winner.sit_at(code).follow_line()
    for moves, other in enumerate(others, start=2):
        other.sit_at(code).follow_line(moves).api(f"races/{code}/give-up")
    clock.shift(5)
    settling.settle_races()


def stock_up():
    stocking.fill_pool(size=1)
    for _ in range(22):
        stock.add_spare(stock.new_deal(Level.SPRINT))
    for size in [5, 6, 7, 8] * 3:
        add_puzzle(find_puzzle(size, rng))


def curate(admin):
    """No automatic day is replaced, because Postgres goes by the real clock."""
    user = admin.user.pk
    candidates.ask_for(user, 1, [Level.CLASSIC])
    while generating.make_next_candidate():
        pass
    stamp = schedule.stamp(schedule.choose(user, Candidate.objects.get().deal, CURATED))
    schedule.retitle(
        user, CURATED, "classic", {"title": "Chosen", "note": "Mind the kings."}, seen=stamp
    )
    words = {"title": "Hogmanay", "note": "It has no deal yet."}
    schedule.retitle(user, TITLED, "classic", words, seen=schedule.stamp(None))


def set_identity(admin):
    facts["identity"] = {
        "name": "Café Patience",
        "operator": "The Patience Club",
        "contact": "club@example.com",
        "about": "We play at lunch.",
        "terms": "Be kind.",
        "privacy": "Backups last a month.",
        "banner": "Finals on Friday",
    }
    version = admin.client.get("/admin/identity/").context["form"]["version"].value()
    admin.send("/admin/identity/", **facts["identity"], version=version, logo=picture())


def add_ways_in():
    app = Visitor("app")
    secret = ways_in.add_app(app.client)
    used, *unused = ways_in.recovery_codes(app.client)
    other = Client(HTTP_HOST="localhost")
    other.post("/accounts/login/", {"login": "app", "password": PASSWORD})
    assert other.post(ways_in.CHECK, {"code": used}).status_code == 302
    facts["app"] = {"secret": secret, "used_code": used, "unused_codes": unused}

    # A link names its issuer, so the stand-in is reached as a proxy, under a name with no port.
    provider = {"OIDC_ISSUER": ISSUER, "OIDC_CLIENT_ID": "accordion", "OIDC_CLIENT_SECRET": "hush"}
    with (
        oidc_provider_mock.run_server_in_thread() as server,
        patch.dict(os.environ, http_proxy=f"http://127.0.0.1:{server.server_port}", no_proxy=""),
        override_settings(**provider),
    ):
        linked = Visitor("linked", account=False)
        ways_in.sign_up_via_provider(linked.client, "subject-1", "linked")
    facts["provider"] = {"issuer": ISSUER, "subject": "subject-1", "name": linked.user.username}


def use_browsers():
    """Make a passkey, and leave moves waiting behind a dropped line."""
    server = LiveServerThread("localhost", lambda application: application)
    server.daemon = True
    server.start()
    server.is_ready.wait()
    url, facts["browsers"] = f"http://localhost:{server.port}", {}

    def open_page(visitor):
        context = browser.new_context(base_url=url, reduced_motion="reduce")
        context.clock.set_fixed_time(NOW)
        if visitor:
            session = visitor.client.cookies["sessionid"].value
            context.add_cookies([{"name": "sessionid", "value": session, "url": url}])
        return context.new_page()

    def leave_waiting(label, visitor, made, waiting):
        path, page = f"/daily/{TODAY}/classic/", open_page(visitor)
        table, line = Table(page, path), schedule.find(TODAY, "classic").deal.solution
        table.play(*line[:made])
        page.wait_for_function("v => document.querySelector('[name=version]').value == v", arg=made)
        page.route(ACTIONS, lambda route: route.abort())
        table.play(*line[made : made + waiting])
        storage = page.evaluate("({ ...localStorage })")
        assert sum(" command " in key for key in storage) == waiting, storage
        facts["browsers"][label] = {
            "path": path,
            "cookies": {cookie["name"]: cookie["value"] for cookie in page.context.cookies()},
            "storage": storage,
            "moves": [str(move) for move in line[: made + waiting]],
        }
        page.context.close()

    owner = Visitor("passkey")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium.find_or_install())
        page = open_page(owner)
        devtools = page.context.new_cdp_session(page)
        devtools.send("WebAuthn.enable")
        abilities = dict.fromkeys(["hasResidentKey", "hasUserVerification", "isUserVerified"], True)
        options = {"protocol": "ctap2", "transport": "internal", **abilities}
        device = devtools.send("WebAuthn.addVirtualAuthenticator", {"options": options})
        page.goto("/accounts/factors/passkeys/add/")
        page.get_by_role("button", name="Create the passkey").click()
        page.wait_for_url("**/codes/**")
        (facts["passkey"],) = devtools.send("WebAuthn.getCredentials", device)["credentials"]
        session = {each["name"]: each["value"] for each in page.context.cookies()}["sessionid"]
        owner.client.cookies["sessionid"] = session

        leave_waiting("a guest in mid-game", None, 2, 3)
        leave_waiting("an account before its first move", owner, 0, 2)
        leave_waiting("a newcomer", None, 0, 2)
    server.terminate()


def live():
    stock_up()
    stocking.fill_dailies(days_ahead=0)
    names = ["admin", "host", "member", "hidden", "banned", "stranger", "solver"]
    admin, host, member, hidden, banned, stranger, solver = map(Visitor, names)
    guest = Visitor("guest", account=False)
    User.objects.filter(username="admin").update(is_superuser=True, is_staff=True)
    set_identity(admin)
    curate(admin)
    facts["token"] = credentials.create_token(host.user)
    credentials.set_email(stranger.user, "stranger@example.com")
    hidden.send("/leaderboard/listing/")
    group, doomed = (membership.create_group(host.user, name) for name in ("Lunch", "Disbanded"))
    for each in (group, doomed):
        membership.join(member.user, each.invitation)
        membership.join(hidden.user, each.invitation)
    facts["group"] = {"code": group.code, "invitation": group.invitation}

    # A day that has closed, with races and a challenge of the same age.
    host.daily(CLOSED).wander(14).call_it("closed daily")
    for moves, player in enumerate((member, hidden, banned, guest), start=5):
        player.daily(CLOSED).wander(moves)
    code = host.host("hosted", member, guest, rounds=2)
    for _ in range(2):
        play_round(code, host, member, guest)
    facts["invitation"] = Race.objects.get(code=code).invitation
    play_round(host.host("group's", member, rounds=1, group=group.code), host, member)
    for player in (member, host, hidden, guest):
        races["public"] = player.api("races/now")["code"]
    play_round(races["public"], member, host, hidden, guest)
    host.challenge("closed", host, member, guest, hours=1)
    upkeep.keep_up()

    clock.move_to(NOW - timedelta(hours=1))
    stocking.fill_dailies(days_ahead=1)
    host.daily(TODAY).follow_line(9).call_it("open daily")
    for moves, player in enumerate((member, hidden, banned, guest), start=4):
        player.daily(TODAY).wander(moves)
    member.daily(TODAY, "relaxed").wander(6)

    # Puzzles: solved, lost and reviewed, given up, and one still open.
    solver.start("puzzles").follow_line().call_it("solved puzzle")
    solver.start("puzzles").play(losing_line(solver.deal.row)).call_it("lost puzzle")
    reviews[solver.game["id"]] = solver.api(f"games/{solver.game['id']}/review", confirm=True)
    facts["puzzle_link"] = f"/puzzles/{solver.deal.code}/"
    prepare_mistakes()
    solver.api(f"games/{solver.start('puzzles').game['id']}/give-up")
    solver.start("puzzles").follow_line(1).call_it("open puzzle")
    guest.start("puzzles").follow_line()
    lesson = LESSONS[0]
    win_drill(guest.client, lesson, len(lesson.drills))
    facts["course"] = guest.client.cookies["course"].value

    # What was limited to a group that is then deleted.
    play_round(host.host("disbanded, finished", member, rounds=1, group=doomed.code), host, member)
    host.host("disbanded, lobby", member, group=doomed.code)
    host.challenge("disbanded", host, member, hours=24, group=doomed.code)
    membership.delete_group(host.user, doomed.code)

    host.challenge("open", host, guest, hours=24)
    host.challenge("group's", member, hours=24, group=group.code)
    decisions.ban(admin.user, banned.user.pk, "Abuse.")
    add_ways_in()

    # What the stop interrupts.
    clock.move_to(NOW - timedelta(seconds=60))
    host.host("lobby", member, guest, rounds=1)
    host.host("group's lobby", member, group=group.code)
    code = host.host("under way", guest, rounds=2, seconds=300)
    host.api(f"races/{code}/start")
    clock.shift(10)
    host.sit_at(code).follow_line(3).call_it("open round")
    guest.sit_at(code).follow_line(2)
    clock.move_to(NOW)
    with override_settings(MAIL_ENABLED=True):
        Client(HTTP_HOST="localhost").post(
            "/accounts/password/reset/", {"email": "stranger@example.com"}
        )
    facts["mail"] = PendingMail.objects.values("recipients", "subject", "body").get()
    use_browsers()
    upkeep.keep_up()
    form = {"first": CLOSED, "last": TITLED, "confirm": "on"}
    (HERE / "schedule.csv").write_bytes(admin.client.post("/admin/export/", form).content)


def ask(client, paths):
    """The answers at those paths that admit this visitor."""
    replies = {path: client.get(path) for path in paths}
    assert {reply.status_code for reply in replies.values()} <= {200, 401, 403, 404}, replies
    return {path: reply.json() for path, reply in replies.items() if reply.status_code == 200}


def record():
    spans = [CLOSED, TODAY, f"week/{CLOSED}", f"month/{TODAY}", "all-time"]
    boards = [f"/api/v1/leaderboards/{span}/{level}/" for span in spans for level in LEVELS]
    shared = [
        *(f"/api/v1/dailies/{day}/{level}/" for day in (CLOSED, TODAY) for level in LEVELS),
        *(f"/api/v1/races/{code}/" for code in races.values()),
        *(f"/api/v1/challenges/{code}/" for code in challenges.values()),
        *boards,
        *(f"{board}?group={facts['group']['code']}" for board in boards[::2]),
    ]
    own = [f"/api/v1/{name}/" for name in ("games", "statistics", "streak", "groups", "ratings")]
    # Asking about a race says that one is still there, which decides who hosts it.
    for visitor in visitors.values():
        ask(visitor.client, [path for path in shared if "/races/" in path])
    answers = {"anyone": ask(Client(HTTP_HOST="localhost"), shared)}
    for name, visitor in visitors.items():
        played = [f"/api/v1/games/{game['id']}/" for game in visitor.get("games")["results"]]
        attempts = [f"{game}puzzle/" for game in played]
        answers[name] = ask(visitor.client, [*shared, *own, *played, *attempts, "/accounts/data/"])
    with gzip.GzipFile(HERE / "answers.json.gz", "wb", mtime=0) as file:
        file.write(json.dumps({"get": answers, "reviews": reviews}).encode())
    site = facts | {
        "now": NOW.isoformat(),
        "password": PASSWORD,
        "sessions": {name: v.client.cookies["sessionid"].value for name, v in visitors.items()},
        "games": games,
        "races": races,
        "challenges": challenges,
    }
    (HERE / "site.json").write_text(json.dumps(site, indent=1, ensure_ascii=False) + "\n")


redis = Redis(home)
try:
    with Postgres(home, durable=False).in_use():
        redis.start()
        call_command("migrate", verbosity=0)
        call_command("collectstatic", interactive=False, verbosity=0)
        live()
        record()
        (HERE / "backup.zip").unlink(missing_ok=True)
        subprocess.run([sys.executable, "manage.py", "backup", HERE / "backup.zip"], check=True)
finally:
    redis.daemon.stop()
    shutil.rmtree(home.path)
