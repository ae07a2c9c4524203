import secrets
import subprocess
import sys
import sysconfig
import venv
from itertools import product

import psycopg
import pytest

from game.rules import DAILY_LEVELS
from game.solver.bands import Difficulty
from tests.stack.sites import CHECKOUT, Site, environment
from tests.stack.visitors import Visitor


@pytest.fixture(scope="session")
def used_site():
    """A home where `up` has run once, so that later starts are warm. Its path has a space."""
    with Site(" home") as site:
        site.up()
        site.first_output = site.output()
        site.first_practice = {
            (level, difficulty): Visitor(site.url)
            .post("/api/v1/games/", json={"level": level, "difficulty": difficulty})
            .status_code
            for level, difficulty in product(DAILY_LEVELS, Difficulty)
        }
        site.stop()
        yield site


@pytest.fixture
def external_servers(servers):
    """The variables for an empty database, on servers that the site did not start."""
    name = f"site_{secrets.token_hex(6)}"
    with psycopg.connect(servers.database_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        url = f"{servers.database_url.rpartition('/')[0]}/{name}"
        yield {"DATABASE_URL": url, "REDIS_URL": servers.redis_url}
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """The bin folder of a new environment that has the site's wheel, and borrows our libraries."""
    folder = tmp_path_factory.mktemp("installed")
    venv.create(folder, symlinks=True)
    (packages,) = folder.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    offline = ["--quiet", "--no-deps", "--no-index"]
    for command in (
        [sys.executable, "-m", "pip", "wheel", *offline, "--no-build-isolation", CHECKOUT],
        [
            folder / "bin/python",
            "-m",
            "pip",
            "install",
            *offline,
            "--ignore-installed",
            "--find-links=.",
            "accordion",
        ],
    ):
        subprocess.run(command, cwd=folder, env=environment(), check=True)
    return folder / "bin"
