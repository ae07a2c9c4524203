from django.db import models
from django.utils import timezone


class Submission(models.Model):
    """A form that is being dealt with, or that changed something within the last day."""

    fingerprint = models.CharField(max_length=64, unique=True)
    # Empty while the view runs. It can hold a cookie or a token, so it is encrypted.
    reply = models.BinaryField(default=b"")
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.fingerprint
