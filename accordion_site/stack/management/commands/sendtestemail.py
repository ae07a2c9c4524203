from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.core.management.commands import sendtestemail


class Command(sendtestemail.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.MAIL_ENABLED:
            raise CommandError("There is no mail server. Set EMAIL_URL.")
        # The site's own backend would only queue it, and so hide whether the server takes it.
        settings.EMAIL_BACKEND = settings.SMTP_BACKEND
        try:
            super().handle(*args, **options)
        except OSError as error:
            raise CommandError(f"The server in EMAIL_URL did not take it: {error}") from error
        self.stdout.write("Sent.")
