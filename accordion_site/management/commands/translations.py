from contextlib import chdir
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.base import BaseCommand
from django.core.management.commands import makemessages
from django.utils.translation import to_locale

SOURCES = {"accordion_site", "accounts", "common", "game", "leaderboard", "templates"}


class Extraction(makemessages.Command):
    # A guess from a similar sentence is easily taken for a translation.
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]


class Command(BaseCommand):
    help = "Bring each language's catalogue up to date with the source, and compile it."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        catalogues = Path(settings.LOCALE_PATHS[0])
        checkout = catalogues.parents[1]
        if not (checkout / "templates").is_dir():
            raise CommandError("Translations are made in a checkout, not in an installed site.")
        codes = [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
        locales = [to_locale(code) for code in codes]
        others = [path.name for path in checkout.iterdir() if path.name not in SOURCES]
        with chdir(checkout):
            call_command(
                Extraction(),
                locale=locales,
                ignore_patterns=others,
                add_location="file",
                no_obsolete=True,
                no_wrap=True,
                verbosity=options["verbosity"],
            )
        with chdir(catalogues):
            call_command("compilemessages", locale=locales, verbosity=options["verbosity"])
