import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from django.utils import timezone

from accordion_site.stack import backups


class Command(BaseCommand):
    help = "Save the database and the secret key in one file. The site may be running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            default=".",
            help="a new file, a folder for a dated file, or - for standard output",
        )

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        # Most likely a job that was not given the site's ACCORDION_HOME or DATABASE_URL.
        if not connection.introspection.table_names():
            raise CommandError("The database is empty. Check ACCORDION_HOME and DATABASE_URL.")
        if file == "-":
            backups.write(sys.stdout.buffer)
            return
        path = Path(file)
        if path.is_dir() or file.endswith("/"):
            path /= f"accordion-{timezone.now():%Y-%m-%d-%H%M%S}.zip"
        if path.exists():
            raise CommandError(f"{path} exists already. Choose another name.")
        try:
            # Written beside its place, so that a file with a backup's name is always whole.
            with tempfile.TemporaryDirectory(dir=path.parent) as folder:
                draft = Path(folder, "draft")
                draft.touch(0o600)
                with draft.open("wb") as target:
                    backups.write(target)
                draft.rename(path)
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror}.") from error
        self.stdout.write(f"Saved {path}. It holds everyone's data and the key: keep it private.")
