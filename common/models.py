from django.conf import settings
from django.db import models
from django.utils import timezone


class LimitCount(models.Model):
    """The uses that Postgres has counted towards one limit, in its current period."""

    key = models.CharField(primary_key=True, max_length=100)
    count = models.IntegerField()
    lifts_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.key


class FormKey(models.Model):
    """The key of a form that has been acted on, so that sending it again does nothing."""

    key = models.CharField(primary_key=True, max_length=64)
    sender = models.CharField(max_length=30, blank=True)
    url = models.TextField(blank=True, help_text="Where it led.")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.key


class OutboxMessage(models.Model):
    """A mail, push or chat message that has yet to be taken."""

    channel = models.CharField(max_length=20, help_text="A key of OUTBOX_CHANNELS.")
    payload = models.JSONField()
    account = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, related_name="outbox", on_delete=models.CASCADE
    )
    attempts = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField(default=timezone.now, help_text="When it is next tried.")
    expires_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.channel} message {self.pk}"
