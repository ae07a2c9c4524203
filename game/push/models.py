from django.db import models
from django.utils import timezone

from game.play.models import Player


class Subscription(models.Model):
    """One browser's address at its push service, and the daily reminder that goes to it."""

    player = models.ForeignKey(Player, related_name="subscriptions", on_delete=models.CASCADE)
    endpoint = models.CharField(max_length=2000, unique=True)
    p256dh = models.CharField(max_length=100, help_text="The browser's public key.")
    auth = models.CharField(max_length=30, help_text="The secret that it shares with the site.")
    language = models.CharField(max_length=10, help_text="For a player who has chosen none.")
    created_at = models.DateTimeField(default=timezone.now)

    reminder_time = models.TimeField(null=True, help_text="Null with no daily reminder.")
    zone = models.CharField(max_length=64, blank=True)
    remind_at = models.DateTimeField(null=True, db_index=True, help_text="The next reminder.")
    reminded_on = models.DateField(null=True, help_text="The site's day of the last reminder.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"subscription {self.pk}"
