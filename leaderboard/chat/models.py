from django.db import models

from accounts.models import Group


class Service(models.TextChoices):
    SLACK = "slack", "Slack"
    DISCORD = "discord", "Discord"
    TEAMS = "teams", "Teams"
    GOOGLE_CHAT = "google", "Google Chat"


class Webhook(models.Model):
    """A new address is a new row, so a message for the old one is never sent to it."""

    class State(models.TextChoices):
        TESTING = "testing"
        WORKING = "working"
        OFF = "off"

    group = models.OneToOneField(Group, related_name="+", on_delete=models.CASCADE)
    service = models.CharField(max_length=7, choices=Service)
    address = models.TextField(help_text="A secret: whoever has it can post to the chat.")
    language = models.CharField(max_length=10, help_text="For an owner who has chosen none.")
    state = models.CharField(max_length=7, choices=State, default=State.TESTING)
    posted_to = models.DateField(help_text="The last day whose tables have been queued.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.get_service_display()} webhook of {self.group}"

    @property
    def is_off(self) -> bool:
        return self.state == self.State.OFF
