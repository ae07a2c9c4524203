"""Runs the site as its operator would: real commands, real processes and the real settings."""

import contextlib
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import psutil
import psycopg
import requests
from django.conf import settings

from accordion_site.stack.daemons import Daemon
from accordion_site.stack.home import Home

CHECKOUT = Path(__file__).resolve().parents[2]
DAEMONS = ["web", "hints", "prompt", "batch", "beat", "redis", "postgres"]
# Only a failing test waits this long; it allows for compiling the solver on a busy machine.
PATIENCE = 300


def eventually(condition, explain=lambda: ""):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Still waiting after {PATIENCE} s.\n{explain()}"
        time.sleep(0.1)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def browser():
    session = requests.Session()
    session.trust_env = False
    return session


def environment(**variables):
    """This process's environment, without anything that tests/settings.py put there."""
    left_out = {*settings.SITE_VARIABLES, "DJANGO_SETTINGS_MODULE", "DJANGO_ALLOW_ASYNC_UNSAFE"}
    kept = {name: value for name, value in os.environ.items() if name not in left_out}
    # Every site shares one compiled solver.
    return {**kept, "NUMBA_CACHE_DIR": str(settings.ACCORDION_HOME / "numba"), **variables}


def is_alive(process):
    """It shows as a zombie once its main thread ends, but keeps its sockets until the last does."""
    try:
        is_zombie = process.status() == psutil.STATUS_ZOMBIE
        return process.is_running() and (not is_zombie or process.num_threads() > 1)
    except psutil.NoSuchProcess:
        return False


def kill(*processes):
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.kill()
    eventually(lambda: not any(map(is_alive, processes)))


class Site:
    """A throwaway home, and whatever is started in it."""

    def __init__(self, name="", command=(sys.executable, CHECKOUT / "manage.py"), **variables):
        # In /tmp itself: pytest's own folders are closed to the user that Postgres runs as.
        self.home = Home(Path(f"/tmp/accordion-test-{secrets.token_hex(6)}{name}").resolve())
        self.home.path.mkdir()
        self.command = list(command)
        self.env = environment(ACCORDION_HOME=str(self.home.path), WEB_PROCESSES="2") | variables
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.home.path / "output.txt"
        self.launcher = None
        self.started = []

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for process in self.started:
            process.terminate()
        for process in self.started:
            process.wait(PATIENCE)
        for name in DAEMONS:
            Daemon(self.home, name, signal.SIGINT).stop()
        shutil.rmtree(self.home.sockets, ignore_errors=True)
        shutil.rmtree(self.home.path)

    def run(self, *arguments, check=True, input=None, text=True, **variables):
        done = subprocess.run(
            [*self.command, *map(str, arguments)],
            env=self.env | variables,
            cwd=self.home.path,
            input=input,
            capture_output=True,
            text=text,
            timeout=PATIENCE,
        )
        assert not check or done.returncode == 0, done.stderr
        return done

    def start(self, *arguments, **options):
        with self.log.open("a") as log:
            process = subprocess.Popen(
                [*self.command, *map(str, arguments)],
                env=self.env,
                cwd=self.home.path,
                stdout=log,
                stderr=log,
                **options,
            )
        self.started.append(process)
        return process

    def up(self, *options):
        self.log.write_text("")
        self.launcher = self.start("up", "--port", self.port, *options)
        self.wait(lambda: "Ctrl-C stops it" in self.output() or self.launcher.poll() is not None)
        assert self.launcher.poll() is None, self.output()
        return self

    @contextlib.contextmanager
    def up_with(self, **variables):
        usual, self.env = self.env, self.env | variables
        try:
            yield self.up()
        finally:
            self.env = usual
            self.stop()

    def stop(self):
        self.launcher.send_signal(signal.SIGINT)
        return self.launcher.wait(PATIENCE)

    def output(self):
        return self.log.read_text()

    def wait(self, condition):
        return eventually(condition, self.output)

    def health(self):
        try:
            return browser().get(f"{self.url}/healthz", timeout=PATIENCE).json()
        except requests.RequestException:
            return {"status": "unreachable"}

    def wait_until_healthy(self):
        self.wait(lambda: self.health()["status"] == "ok")

    def leader(self, name):
        return self.wait(Daemon(self.home, name).leader)

    def processes(self, *names):
        leaders = [self.leader(name) for name in names or DAEMONS]
        return [each for leader in leaders for each in (leader, *leader.children(recursive=True))]

    def connect(self):
        url = self.env.get("DATABASE_URL", self.home.database_url)
        return psycopg.connect(url, autocommit=True)

    def query(self, sql, *parameters):
        with self.connect() as connection:
            cursor = connection.execute(sql, parameters or None)
            return cursor.fetchall() if cursor.description else None
