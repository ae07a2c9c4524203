import os
import shutil
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.cache import caches
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError

from accordion_site.stack import backups
from accordion_site.stack.home import Home
from accounts.rekeying import rekey_factors, rekey_sessions
from common.secret_keys import secret_keys
from leaderboard.chat.webhooks import rekey_webhooks


class Command(BaseCommand):
    help = "Load a file that `backup` made. Stop the site first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="the backup, or - for standard input")
        parser.add_argument(
            "--replace", action="store_true", help="discard whatever the database holds now"
        )

    def handle(self, *args: Any, file: str, replace: bool, **options: Any) -> None:
        home = Home(settings.ACCORDION_HOME)
        with home.claimed("restoring a backup"):
            if backups.contents() and not replace:
                raise CommandError("The database is not empty. Add --replace to discard it all.")
            keys = self.load(file)
            if not os.environ.get("SECRET_KEY"):
                home.write_secret_key(keys[0])
                settings.SECRET_KEY = keys[0]
            if keys[0] not in secret_keys():
                self.stderr.write(
                    "SECRET_KEY is not the one in the backup. Sessions and second factors are "
                    "moved to it, but old links and notifications need the backup's key in "
                    f"SECRET_KEY_FALLBACKS. That is its file `{backups.KEY}`."
                )
            # A migration that rewrites sessions needs the key that signed them.
            earlier = [key for key in keys if key != settings.SECRET_KEY]
            settings.SECRET_KEY_FALLBACKS = [*settings.SECRET_KEY_FALLBACKS, *earlier]
            call_command("migrate", interactive=False, verbosity=0)
            if earlier:
                rekey_sessions()
                rekey_factors()
                rekey_webhooks()
            caches["fast"].clear()
        self.stdout.write("Restored.")

    def load(self, file: str) -> list[str]:
        if file == "-":
            # A zip file is read from its end, which a pipe does not allow.
            with tempfile.TemporaryFile(dir=settings.ACCORDION_HOME) as copy:
                shutil.copyfileobj(sys.stdin.buffer, copy)
                return backups.restore(copy)
        try:
            with Path(file).open("rb") as source:
                return backups.restore(source)
        except OSError as error:
            raise CommandError(f"Cannot restore {file}: {error.strerror}.") from error
