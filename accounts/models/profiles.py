from django.conf import settings
from django.db import models
from django.db.models import Q


class Profile(models.Model):
    """How an account appears. An account without one is listed in the ordinary way."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, primary_key=True, on_delete=models.CASCADE
    )
    hidden = models.BooleanField(default=False, help_text="Chose to stay off the public boards.")
    banned = models.BooleanField(default=False, help_text="Off every board, groups' included.")
    simulated = models.BooleanField(default=False, help_text="Made by the demo command.")

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(
                name="unlisted", fields=["user"], condition=Q(hidden=True) | Q(banned=True)
            )
        ]

    def __str__(self) -> str:
        return f"profile of {self.user}"

    @property
    def is_unlisted(self) -> bool:
        return self.hidden or self.banned
