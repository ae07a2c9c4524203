import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("play", "0004_game_sweeper"),
    ]

    operations = [
        migrations.CreateModel(
            name="Subscription",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("endpoint", models.CharField(max_length=2000, unique=True)),
                ("p256dh", models.CharField(help_text="The browser's public key.", max_length=100)),
                (
                    "auth",
                    models.CharField(
                        help_text="The secret that it shares with the site.", max_length=30
                    ),
                ),
                (
                    "language",
                    models.CharField(help_text="For a player who has chosen none.", max_length=10),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "reminder_time",
                    models.TimeField(help_text="Null with no daily reminder.", null=True),
                ),
                ("zone", models.CharField(blank=True, max_length=64)),
                (
                    "remind_at",
                    models.DateTimeField(db_index=True, help_text="The next reminder.", null=True),
                ),
                (
                    "reminded_on",
                    models.DateField(help_text="The site's day of the last reminder.", null=True),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="subscriptions",
                        to="play.player",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
