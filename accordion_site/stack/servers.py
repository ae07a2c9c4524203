"""A home's own Postgres and Redis. They listen on Unix sockets in a private folder, not on TCP."""

import fcntl
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil
import psycopg
import redis

from accordion_site.stack.binaries import program
from accordion_site.stack.daemons import Daemon, wait_until
from accordion_site.stack.errors import StackError
from accordion_site.stack.home import Home, is_root, locked
from accordion_site.stack.server_user import SERVERS_USER, hand_over, has_former_owner, servers_user

# Postgres's own, so that no upgrade of the system's libraries can reorder an index.
LOCALE = ["--locale=C", "--locale-provider=builtin", "--builtin-locale=C.UTF-8"]


class Postgres:
    def __init__(self, home: Home, *, durable: bool = True) -> None:
        self.home = home
        self.durable = durable
        self.data = home.path / "postgres"
        # SIGINT closes the connections, where SIGTERM would wait for them.
        self.daemon = Daemon(home, "postgres", stop_signal=signal.SIGINT, patience=60)

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Keep Postgres running. `up` and other commands share it; the last to leave stops it."""
        with locked(self.home.run / "postgres-users.lock", fcntl.LOCK_SH) as users:
            try:
                self.start()
                yield
            finally:
                fcntl.flock(users, fcntl.LOCK_UN)
                with suppress(BlockingIOError):
                    fcntl.flock(users, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    self.daemon.stop()

    def start(self) -> None:
        with locked(self.home.run / "postgres-start.lock"):
            if not self.daemon.leader():
                _prepare_sockets(self.home)
                if not self.data.exists():
                    self._create()
                elif is_root() and has_former_owner(self.data.resolve()):
                    self.daemon.stop()  # A killed server's workers may still be there.
                    hand_over(self.data.resolve())
                self._clear_stale_locks()
                _launch(self.daemon, self._command())
            _wait_for(self.daemon, self._answers)

    def stop_if_run_by_another(self) -> None:
        """A killed `up` of an earlier version may have left it running as `nobody`."""
        if is_root() and has_former_owner(self.data.resolve()):
            self.daemon.stop()

    def _clear_stale_locks(self) -> None:
        """After a crash Postgres takes any process with its old id, even a zombie, for itself."""
        for lock in (self.data / "postmaster.pid", self.home.sockets / ".s.PGSQL.5432.lock"):
            with suppress(FileNotFoundError, IndexError, ValueError, psutil.NoSuchProcess):
                if str(self.data) in psutil.Process(int(lock.read_text().split()[0])).cmdline():
                    continue
            lock.unlink(missing_ok=True)

    def _command(self) -> list[str]:
        options = {
            "listen_addresses": "",
            "unix_socket_directories": self.home.sockets,
            "port": 5432,
            "fsync": "on" if self.durable else "off",
            "log_checkpoints": "off",
            # A failed statement and its details can quote a session key or a password's hash.
            "log_min_error_statement": "panic",
            "log_error_verbosity": "terse",
        }
        flags = [f"--{name}={value}" for name, value in options.items()]
        return [program("postgres"), "-D", str(self.data), *flags]

    def _create(self) -> None:
        """Build the database beside its place, so that an interruption leaves no half of one."""
        initdb = [program("initdb"), "--username=accordion", "--auth=trust", "--encoding=UTF8"]
        initdb += LOCALE
        if self.durable:
            print(f"Creating the database in {self.data}", file=sys.stderr)
        else:
            initdb.append("--no-sync")
        draft = self.data.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        _make_private_folder(draft)
        _run([*initdb, "-D", str(draft)])
        _run(
            [program("postgres"), "--single", "-D", str(draft), "postgres"],
            "CREATE DATABASE accordion",
        )
        draft.rename(self.data)

    def _answers(self) -> bool:
        try:
            psycopg.connect(self.home.database_url, connect_timeout=5).close()
        except psycopg.OperationalError:
            return False
        return True


class Redis:
    def __init__(self, home: Home) -> None:
        self.home = home
        self.daemon = Daemon(home, "redis")

    def start(self) -> None:
        _prepare_sockets(self.home)
        # Nothing in Redis is worth keeping, so nothing is saved.
        command = [program("redis-server"), "--port", "0", "--save", "", "--loglevel", "warning"]
        command += ["--unixsocket", str(self.home.sockets / "redis.sock"), "--set-proc-title", "no"]
        _launch(self.daemon, command)
        _wait_for(self.daemon, self._answers)

    def _answers(self) -> bool:
        try:
            with redis.Redis.from_url(self.home.redis_url, socket_timeout=5) as client:
                return bool(client.ping())
        except redis.RedisError:
            return False


def _server_options() -> dict[str, Any]:
    """How to run a server: never as root, and with none of the site's secrets or PG* settings."""
    options: dict[str, Any] = {"cwd": "/", "env": {"PATH": os.defpath, "LC_ALL": "C"}}
    if is_root():
        user = servers_user()
        options |= {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}
    return options


def _make_private_folder(path: Path) -> None:
    """Make a folder for the servers' user alone. It may be in /tmp, so trust no other owner's."""
    user = _server_options().get("user", os.geteuid())
    path.mkdir(mode=0o700, exist_ok=True)
    if path.is_symlink() or path.stat().st_uid not in {user, os.geteuid()}:
        raise StackError(f"{path} belongs to another user. Run as that user, or remove it.")
    path.chmod(0o700)
    os.chown(path, user, -1)


def _prepare_sockets(home: Home) -> None:
    if is_root():
        home.path.chmod(home.path.stat().st_mode | 0o001)
        if subprocess.call(["test", "-x", home.path], **_server_options()):
            raise StackError(
                f"Postgres refuses to run as root, and the user '{SERVERS_USER}' cannot reach "
                f"{home.path}. Set ACCORDION_HOME to a folder outside any private one, such as "
                "/var/lib/accordion, or run as an ordinary user."
            )
        if has_former_owner(home.sockets):
            shutil.rmtree(home.sockets, ignore_errors=True)
    _make_private_folder(home.sockets)


def _run(command: list[str], text: str = "") -> None:
    done = subprocess.run(command, input=text, capture_output=True, text=True, **_server_options())
    if done.returncode:
        raise StackError(f"{Path(command[0]).name} failed:\n{done.stderr}")


def _log(daemon: Daemon) -> Path:
    return daemon.home.logs / f"{daemon.name}.log"


def _launch(daemon: Daemon, command: list[str]) -> None:
    with _log(daemon).open("a") as output:
        daemon.start(command, output, **_server_options())


def _wait_for(daemon: Daemon, answers: Callable[[], bool]) -> None:
    wait_until(lambda: not daemon.leader() or answers(), seconds=300)
    if not answers():
        ending = "\n".join(_log(daemon).read_text(errors="replace").splitlines()[-5:])
        raise StackError(f"{daemon.name.title()} did not start. {_log(daemon)} ends:\n{ending}")
