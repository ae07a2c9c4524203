"""ACCORDION_HOME: the one folder that holds a site's state."""

import fcntl
import hashlib
import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Self
from urllib.parse import quote

import platformdirs

from accordion_site.stack.errors import StackError

# Three of the files of Postgres's write-ahead log.
RESERVE_BYTES = 48 * 2**20


def is_root() -> bool:
    return os.geteuid() == 0


def cache_folder() -> Path:
    """Downloads that every home shares. Root's own folders are closed to the servers' user."""
    return Path("/var/cache/accordion") if is_root() else platformdirs.user_cache_path("accordion")


@contextmanager
def locked(path: Path, mode: int = fcntl.LOCK_EX) -> Iterator[IO[str]]:
    """Hold a lock that the system releases however this process ends."""
    with path.open("a") as file:
        fcntl.flock(file, mode)
        yield file


@dataclass(frozen=True)
class Home:
    path: Path

    @classmethod
    def from_environment(cls) -> Self:
        default = "/var/lib/accordion" if is_root() else platformdirs.user_data_dir("accordion")
        return cls(Path(os.environ.get("ACCORDION_HOME") or default).expanduser().resolve())

    @property
    def secret_key(self) -> Path:
        return self.path / "secret_key"

    @property
    def run(self) -> Path:
        """Locks, and the record of which processes are running."""
        return self.path / "run"

    @property
    def logs(self) -> Path:
        return self.path / "logs"

    @property
    def reserve(self) -> Path:
        """A full disk can stop Postgres, which then needs some room to start for a backup."""
        return self.path / "reserve"

    @property
    def sockets(self) -> Path:
        """A socket's path must be short, and plain enough for the servers' settings and URLs."""
        inside = self.path / "sockets"
        if re.fullmatch(r"[\w./-]{1,85}", str(inside), re.ASCII):
            return inside
        return Path("/tmp") / f"accordion-{hashlib.sha256(bytes(self.path)).hexdigest()[:16]}"

    @property
    def database_url(self) -> str:
        return f"postgres://accordion@{quote(str(self.sockets), safe='')}:5432/accordion"

    @property
    def redis_url(self) -> str:
        return f"unix://{self.sockets}/redis.sock"

    def prepare(self) -> None:
        """Make the folders and the secret key, unless they are there."""
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            for folder in (self.run, self.logs):
                folder.mkdir(mode=0o700, exist_ok=True)
            with locked(self.run / "secret_key.lock"):
                if not os.environ.get("SECRET_KEY") and not self.read_secret_key():
                    self.write_secret_key(secrets.token_urlsafe(50))
        except OSError as error:
            raise StackError(
                f"ACCORDION_HOME ({self.path}) is not a folder that you can write to: {error}"
            ) from error

    @contextmanager
    def claimed(self, purpose: str) -> Iterator[None]:
        """Only one `up` or `restore` may use a home at a time."""
        path = self.run / "claim.lock"
        with ExitStack() as held:
            try:
                lock = held.enter_context(locked(path, fcntl.LOCK_EX | fcntl.LOCK_NB))
            except BlockingIOError:
                raise StackError(
                    f"Accordion is already running from {self.path} ({path.read_text()}). "
                    "Stop it first, or set ACCORDION_HOME to another folder."
                ) from None
            lock.truncate(0)
            print(f"process {os.getpid()}, {purpose}", end="", file=lock, flush=True)
            yield

    def keep_reserve(self) -> None:
        if not self.reserve.exists() and shutil.disk_usage(self.path).free > 2 * RESERVE_BYTES:
            # Random, because zeros take no room on a disk that compresses.
            draft = self.reserve.with_suffix(".new")
            draft.write_bytes(os.urandom(RESERVE_BYTES))
            draft.rename(self.reserve)

    def spend_reserve_if_full(self) -> None:
        if shutil.disk_usage(self.path).free < RESERVE_BYTES:
            self.reserve.unlink(missing_ok=True)

    def write_secret_key(self, key: str) -> None:
        self.secret_key.touch(0o600)
        self.secret_key.write_text(key)

    def read_secret_key(self) -> str:
        """The key that `prepare` made, or nothing: `solve` and `help` run without one."""
        return self.secret_key.read_text().strip() if os.access(self.secret_key, os.R_OK) else ""
