"""A backup is a zip file of pg_dump's archive and the secret key, with any keys before it.

The key signs every session, and a guest's session is their only way back to their games.
"""

import os
import shutil
import subprocess
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from django.conf import settings
from django.db import connection
from psycopg import pq
from psycopg.conninfo import make_conninfo

from accordion_site.stack.binaries import SERVERS, client
from accordion_site.stack.errors import StackError
from accordion_site.stack.models import CacheEntry

DUMP = "database.dump"
KEY = "secret_key"
FALLBACKS = "secret_key_fallbacks"

# The functions that a migration could have made: this user's, and no extension's.
_FUNCTIONS = """
SELECT p.oid::regprocedure::text FROM pg_proc p JOIN pg_namespace n ON n.oid = p.pronamespace
WHERE n.nspname = current_schema() AND pg_has_role(p.proowner, 'USAGE') AND NOT EXISTS (
    SELECT FROM pg_depend
    WHERE classid = 'pg_proc'::regclass AND objid = p.oid AND deptype IN ('e', 'i')
)
"""


def write(target: IO[bytes]) -> None:
    """pg_dump reads one snapshot, so people can go on playing.

    Nothing is written but the target, because the home's disk may be full. The key comes last,
    so that a backup which failed part-way is never taken for a whole one.
    """
    skipped = f"--exclude-table-data={CacheEntry._meta.db_table}"
    pg_dump = client("pg_dump", _server_version())
    with zipfile.ZipFile(target, "w") as archive:
        with (
            archive.open(DUMP, "w", force_zip64=True) as dump,
            _output_of(pg_dump, "--format=custom", skipped, *_server_arguments()) as output,
        ):
            shutil.copyfileobj(output, dump)
        if settings.SECRET_KEY_FALLBACKS:
            archive.writestr(FALLBACKS, ",".join(settings.SECRET_KEY_FALLBACKS))
        archive.writestr(KEY, settings.SECRET_KEY)


def restore(source: IO[bytes]) -> list[str]:
    """Replace every table and function in one transaction, and return the backup's secret keys."""
    # pg_restore cannot read a newer version's archive, and the backup may come from a home.
    version = max(_server_version(), SERVERS["postgresql"])
    with tempfile.TemporaryDirectory(dir=settings.ACCORDION_HOME) as folder:
        try:
            with zipfile.ZipFile(source) as archive:
                keys = [archive.read(KEY).decode()]
                if FALLBACKS in archive.namelist():
                    keys += archive.read(FALLBACKS).decode().split(",")
                dump = archive.extract(DUMP, folder)
        except (zipfile.BadZipFile, zlib.error, KeyError) as error:
            raise StackError(f"This is not a whole backup, so nothing changed: {error}") from error
        script = Path(folder, "restore.sql")
        anywhere = ["--no-owner", "--no-privileges", "--clean", "--if-exists"]
        _run(client("pg_restore", version), *anywhere, f"--file={script}", dump)
        if _server_version() < 17:
            _skip_transaction_timeout(script)
        # --clean alone would leave, and trip over, what a newer version made.
        drops = [f"--command=DROP {kind} IF EXISTS {name} CASCADE" for kind, name in contents()]
        atomic = ["--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1"]
        quiet = "--command=SET client_min_messages = error"
        psql = client("psql", version)
        _run(psql, *atomic, quiet, *drops, f"--file={script}", *_server_arguments())
    return keys


def contents() -> list[tuple[str, str]]:
    """The kind and quoted name of each thing in the database that a restore would discard."""
    tables = map(connection.ops.quote_name, connection.introspection.table_names())
    with connection.cursor() as cursor:
        cursor.execute(_FUNCTIONS)
        return [("TABLE", name) for name in tables] + [("ROUTINE", name) for (name,) in cursor]


def _skip_transaction_timeout(script: Path) -> None:
    """The script's preamble turns off a setting that Postgres has had only since version 17."""
    with script.open("r+b") as file:
        preamble = file.read(2000)
        file.seek(0)
        file.write(preamble.replace(b"\nSET transaction_timeout", b"\n--  transaction_timeout", 1))


def _server_version() -> int:
    return connection.get_database_version()[0]


def _server_arguments() -> list[str]:
    """The server as the site itself reaches it, with every option of DATABASE_URL."""
    known = {option.keyword.decode() for option in pq.Conninfo.get_defaults()} - {"password"}
    options = {k: v for k, v in connection.get_connection_params().items() if k in known}
    if "sslpassword" in options:
        raise StackError(
            "Other users could read DATABASE_URL's sslpassword in the list of processes. "
            "Move it to a connection service file, and name that with ?service=."
        )
    return ["--no-password", f"--dbname={make_conninfo(**options)}"]


@contextmanager
def _output_of(*command: str) -> Iterator[IO[bytes]]:
    # The password travels in the environment, where other users cannot read it.
    password = connection.get_connection_params().get("password")
    with subprocess.Popen(
        command,
        env={**os.environ, **({"PGPASSWORD": str(password)} if password else {})},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as process:
        yield cast(IO[bytes], process.stdout)
        errors = process.communicate()[1].decode(errors="replace")
    if process.returncode:
        raise StackError(f"{Path(command[0]).name} failed, and nothing changed:\n{errors}")


def _run(*command: str) -> None:
    with _output_of(*command):
        pass
