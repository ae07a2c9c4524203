from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone


class PendingMail(models.Model):
    """A message that the mail server has yet to take."""

    recipients = ArrayField(models.TextField())
    sender = models.TextField()
    subject = models.TextField()
    body = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.subject
