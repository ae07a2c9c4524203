import http.client
import os
import signal
import sys
import time
from argparse import ArgumentParser
from contextlib import ExitStack
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import call_command
from django.core.management.base import BaseCommand
from django.db import DatabaseError, connection

from accordion_site.stack import address, measuring, programs, static_files
from accordion_site.stack.daemons import Daemon, stop_all
from accordion_site.stack.errors import StackError
from accordion_site.stack.home import Home, is_root
from accordion_site.stack.servers import Postgres, Redis
from accordion_site.stack.supervisor import Watched
from game.deals.dailies import today_is_ready
from game.deals.models import Deal
from game.deals.retiming import adopt_time_zone
from game.rules import DAILY_LEVELS
from game.solver.bands import Difficulty

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class Command(BaseCommand):
    help = "Run the whole site: Postgres, Redis, the web server, the workers and the scheduler."

    def add_arguments(self, parser: ArgumentParser) -> None:
        address.add_address_options(parser)
        address.add_public_url_option(parser)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        self.home = Home(settings.ACCORDION_HOME)
        self.watched: list[Watched] = []
        host = address.resolve(host)
        commands = {
            "web": programs.web(host, port),
            **{queue: programs.worker(queue) for queue in programs.QUEUES},
            "beat": programs.beat(),
        }
        _stop_on_signals()
        with ExitStack() as self.cleanup:
            self.cleanup.enter_context(self.home.claimed(f"at {settings.PUBLIC_URL}"))
            # Whatever a killed `up` left behind.
            stop_all([Daemon(self.home, name) for name in commands])
            address.check_free(host, port)
            measuring.prepare_folder(port)
            try:
                self.start_servers()
                self.prepare()
                self.start_programs(commands)
                self.wait_until_ready(address.local_url(host, port))
                self.announce()
                while True:
                    self.watch()
            except KeyboardInterrupt:
                self.say("Stopping")

    def say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()

    def start_servers(self) -> None:
        if not os.environ.get("DATABASE_URL"):
            postgres = Postgres(self.home)
            postgres.stop_if_run_by_another()
            self.cleanup.enter_context(postgres.in_use())
            self.home.keep_reserve()
            self.watched.append(Watched(postgres.daemon, postgres.start))
        if not os.environ.get("REDIS_URL"):
            redis = Redis(self.home)
            self.cleanup.callback(redis.daemon.stop)
            redis.start()
            self.watched.append(Watched(redis.daemon, redis.start))

    def prepare(self) -> None:
        self.say("Bringing the database and the static files up to date")
        call_command("migrate", interactive=False, verbosity=0)
        adopt_time_zone()
        static_files.collect_if_changed()

    def start_programs(self, commands: dict[str, list[str]]) -> None:
        self.say("Starting the web server and the workers")
        daemons = [Daemon(self.home, name) for name in commands]
        self.cleanup.callback(stop_all, daemons)
        for daemon in daemons:
            start = partial(daemon.start, commands[daemon.name], env=programs.environment())
            start()
            self.watched.append(Watched(daemon, start))

    def watch(self) -> None:
        time.sleep(0.2)
        for watched in self.watched:
            watched.revive()

    def wait_until_ready(self, url: str) -> None:
        if not _deals_exist():
            self.say("Solving today's deals and practice deals (a first run compiles the solver)")
        while not (_deals_exist() and _answers(url)):
            self.watch()
            for watched in self.watched:
                if watched.restarts >= 3:
                    raise StackError(f"{watched.daemon.name} keeps stopping; its output is above.")

    def announce(self) -> None:
        self.say(f"\nAccordion is ready at {settings.PUBLIC_URL}/")
        self.say(f"Its data is in {self.home.path}. Ctrl-C stops it.")
        if is_root():
            self.say("It is running as root. Give a public site an ordinary user of its own.")
        if not get_user_model().objects.filter(is_superuser=True).exists():
            launcher = "./run" if Path(sys.argv[0]).name == "manage.py" else "accordion"
            self.say(f"To make the first admin: {launcher} createsuperuser")
        connection.close()


def _deals_exist() -> bool:
    """Today's dailies, and a deal for a newcomer's practice at every level and difficulty."""
    practice = Deal.objects.filter(use__in=[Deal.Use.POOL, Deal.Use.PRACTICE])
    try:
        return today_is_ready() and all(
            practice.filter(level=level, difficulty=difficulty).exists()
            for level, difficulty in product(DAILY_LEVELS, Difficulty)
        )
    except DatabaseError:
        connection.close()
        return False


def _answers(url: str) -> bool:
    # Not urllib, which would send this to any proxy named in the environment.
    web = http.client.HTTPConnection(urlsplit(url).netloc, timeout=5)
    try:
        web.request("GET", "/healthz", headers={"Host": "localhost"})
        return web.getresponse().status < 500
    except (OSError, http.client.HTTPException):
        return False
    finally:
        web.close()


def _stop_on_signals() -> None:
    def stop(*args: object) -> None:
        # A second Ctrl-C must not abandon the children half stopped.
        for number in STOP_SIGNALS:
            signal.signal(number, signal.SIG_IGN)
        raise KeyboardInterrupt

    for number in STOP_SIGNALS:
        # nohup ignores SIGHUP on purpose.
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, stop)
