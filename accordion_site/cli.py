"""The `accordion` command: Django's commands, with whatever each one needs made ready first."""

import errno
import os
import sys
from pathlib import Path
from typing import NoReturn

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command, execute_from_command_line, get_commands
from django.db import OperationalError, connection

from accordion_site.stack.address import export_address
from accordion_site.stack.errors import StackError
from accordion_site.stack.fitness import require_fit_database
from accordion_site.stack.home import Home
from accordion_site.stack.servers import Postgres

NEED_NOTHING = {"solve", "translations", "help", "version", "--version"}
RUN_ON_ANY_HOST = {"web", "worker", "beat"}
# `up` starts Postgres itself.
NEED_NO_POSTGRES = {"up", "check", "collectstatic", "sendtestemail", "spectacular"}
# Any other command finds the tables in place, even in a home where `up` has never run.
NEED_NO_TABLES = {"migrate", "makemigrations", "showmigrations", "sqlmigrate", "backup", "restore"}
MAKE_TABLES = {"up", "migrate", "restore"}


def main() -> None:
    command, *arguments = sys.argv[1:] or ["help"]
    if command == "test":
        _run_tests(arguments)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "accordion_site.settings")
    try:
        _run(command, arguments)
    except (StackError, ImproperlyConfigured) as error:
        sys.exit(f"Error: {error}")
    except OperationalError as error:
        sys.exit(f"Error: Postgres did not answer; check DATABASE_URL if it is set.\n{error}")
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
        sys.exit("Error: a disk is full, most likely ACCORDION_HOME's. Free some room on it.")
    except KeyboardInterrupt:
        sys.exit(130)


def _run(command: str, arguments: list[str]) -> None:
    home = Home.from_environment()
    home_was_named = bool(os.environ.get("ACCORDION_HOME"))
    os.environ["ACCORDION_HOME"] = str(home.path)
    if command in NEED_NOTHING or {"-h", "--help"} & {command, *arguments}:
        execute_from_command_line()
        return
    if command == "demo" and not home_was_named:
        raise StackError("`demo` fills a home of its own. Name an empty folder in ACCORDION_HOME.")
    if command in RUN_ON_ANY_HOST:
        for name in ("DATABASE_URL", "REDIS_URL", "SECRET_KEY"):
            if not os.environ.get(name):
                raise StackError(f"{name} must be set for `{command}`, alike on every host.")
    home.prepare()
    if command == "backup":
        home.spend_reserve_if_full()
    if command == "up":
        # Its options become settings, so they are read before the settings are.
        export_address(arguments)
    django.setup()
    if command in MAKE_TABLES and os.environ.get("DATABASE_URL"):
        require_fit_database()
    if (
        command in NEED_NO_POSTGRES
        or os.environ.get("DATABASE_URL")
        or command not in get_commands()
    ):
        execute_from_command_line()
        return
    with Postgres(home).in_use():
        if command not in NEED_NO_TABLES and not connection.introspection.table_names():
            call_command("migrate", verbosity=0)
        execute_from_command_line()


def _run_tests(arguments: list[str]) -> NoReturn:
    checkout = Path(__file__).resolve().parents[1]
    if not (checkout / "tests" / "settings.py").exists():
        sys.exit(
            "Error: the tests are not installed with the site. Use `./run test` in a checkout."
        )
    os.chdir(checkout)
    os.environ.pop("DJANGO_SETTINGS_MODULE", None)
    os.execv(sys.executable, [sys.executable, "-m", "pytest", *arguments])
