from typing import Any

from django.core.management.base import BaseCommand, CommandError

from accounts.rekeying import rekey_factors, rekey_sessions
from leaderboard.chat.webhooks import rekey_webhooks


class Command(BaseCommand):
    help = "Move sessions, second factors and webhooks from SECRET_KEY_FALLBACKS to SECRET_KEY."

    def handle(self, **options: Any) -> None:
        rekey_sessions()
        rekey_webhooks()
        if unreadable := rekey_factors():
            raise CommandError(
                f"None of the keys can read {unreadable} of the second factors. "
                "Add the key that they were made under to SECRET_KEY_FALLBACKS, and run this again."
            )
        self.stdout.write("Sessions, second factors and webhooks now need only SECRET_KEY.")
