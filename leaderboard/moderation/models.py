from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from game.play.models import Entry
from game.runs.models import Run


class Flag(models.Model):
    """Doubt about a result, raised by a fair-play check or by a moderator."""

    class State(models.TextChoices):
        HELD = "held", "Held off the public boards"
        CLEARED = "cleared", "Cleared"
        VOID = "void", "Void"

    entry = models.OneToOneField(Entry, primary_key=True, on_delete=models.CASCADE)
    state = models.CharField(max_length=7, choices=State, default=State.HELD)
    reason = models.TextField(blank=True, help_text="What a check found, in words for the owner.")
    raised_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "moderation queue"
        permissions = [("moderate", "Can moderate results and players")]
        default_permissions = ()

    def __str__(self) -> str:
        return f"flag on {self.entry}"


class Report(models.Model):
    """A player's complaint about another's name."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, related_name="+", on_delete=models.CASCADE)
    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, related_name="+", on_delete=models.CASCADE
    )
    name = models.CharField(max_length=150, help_text="The name at the time.")
    reason = models.CharField(max_length=200, blank=True)
    at = models.DateTimeField(default=timezone.now)
    settled_by = models.ForeignKey(
        "Decision", null=True, related_name="reports", on_delete=models.SET_NULL
    )

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(name="one_report", fields=["user", "reporter", "name"]),
            models.CheckConstraint(name="not_oneself", condition=~Q(user=F("reporter"))),
        ]

    def __str__(self) -> str:
        return f"report of {self.name}"


class Decision(models.Model):
    """One line of the moderators' log: a value that was changed, and what it was before."""

    class Kind(models.TextChoices):
        CLEAR = "clear", "Cleared a result of"
        VOID = "void", "Voided a result of"
        RENAME = "rename", "Renamed"
        KEEP = "keep", "Kept the name of"
        BAN = "ban", "Banned"

    kind = models.CharField(max_length=6, choices=Kind)
    moderator = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, related_name="+", on_delete=models.SET_NULL
    )
    user = models.ForeignKey(settings.AUTH_USER_MODEL, related_name="+", on_delete=models.CASCADE)
    entry = models.ForeignKey(Entry, null=True, related_name="+", on_delete=models.CASCADE)
    run = models.ForeignKey(Run, null=True, related_name="+", on_delete=models.CASCADE)
    figures = models.JSONField(
        null=True, help_text="The entry's piles, takebacks and seconds at the time, if known."
    )
    before = models.CharField(max_length=150, blank=True)
    after = models.CharField(max_length=150, blank=True)
    note = models.CharField(max_length=200, blank=True, help_text="The player is shown it.")
    at = models.DateTimeField(default=timezone.now)
    reverses = models.OneToOneField(
        "self", null=True, related_name="reversal", on_delete=models.CASCADE
    )

    class Meta:
        default_permissions = ()
        verbose_name_plural = "moderation log"
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{'Reversed: ' if self.reverses_id else ''}{self.get_kind_display()} {self.user}"
