import uuid

import django.db.models.deletion
from django.db import migrations, models

import game.deals.days

CASCADE = django.db.models.deletion.CASCADE


class Migration(migrations.Migration):
    initial = True

    dependencies = [("play", "0004_game_sweeper")]

    operations = [
        migrations.CreateModel(
            "Run",
            [
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("day", models.DateField(db_index=True, default=game.deals.days.today)),
                ("started_at", models.DateTimeField()),
                ("ends_at", models.DateTimeField(help_text="Each skip brings it forward.")),
                (
                    "score",
                    models.PositiveSmallIntegerField(default=0, help_text="The rows folded."),
                ),
                (
                    "rung",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="That of the row in play."
                    ),
                ),
                (
                    "is_too_fast",
                    models.BooleanField(default=False, help_text="Held off the public boards."),
                ),
                (
                    "player",
                    models.ForeignKey("play.player", on_delete=CASCADE, related_name="runs"),
                ),
            ],
        ),
        migrations.CreateModel(
            "RunRow",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rung", models.PositiveSmallIntegerField()),
                (
                    "game",
                    models.OneToOneField("play.game", on_delete=CASCADE, related_name="run_row"),
                ),
                (
                    "run",
                    models.ForeignKey(
                        "runs.run", db_index=False, on_delete=CASCADE, related_name="rows"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("run", "rung"), name="one_row_a_rung")
                ]
            },
        ),
    ]
