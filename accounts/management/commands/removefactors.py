from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts import credentials, names
from accounts.models import User


class Command(BaseCommand):
    help = "Remove a player's passkeys, authenticator app and recovery codes."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")

    def handle(self, name: str, **options: Any) -> None:
        user = User.objects.called(names.normalise(name))
        if user is None:
            raise CommandError("No player has that name.")
        credentials.remove_factors(user)
        self.stdout.write(f"{user} now signs in without a second step.")
