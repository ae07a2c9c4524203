from django.db import models
from django.utils import timezone


class Heartbeat(models.Model):
    queue = models.CharField(primary_key=True, max_length=20)
    at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.queue} answered at {self.at}"


class Failure(models.Model):
    """One way in which a task has failed. Repeats are counted, so the table stays small."""

    task = models.TextField()
    error = models.TextField(help_text="The exception's class.")
    count = models.PositiveIntegerField(default=0)
    last_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(name="one_failure_a_kind", fields=["task", "error"])]

    def __str__(self) -> str:
        return f"{self.task}: {self.error}"


class Shortage(models.Model):
    """A single row: since when too few days have been ready, and when the next mail may go."""

    since = models.DateTimeField(null=True)
    quiet_until = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"short of dailies since {self.since}"
