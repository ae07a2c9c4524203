"""The tables are already there: the `play` app hands them over."""

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0003_hand_over_to_coach"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="StoredVerdict",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        ("row", models.CharField(max_length=155)),
                        ("goal", models.PositiveSmallIntegerField()),
                        (
                            "verdict",
                            models.CharField(
                                choices=[
                                    ("reachable", "reachable"),
                                    ("unreachable", "unreachable"),
                                    ("unknown", "unknown"),
                                ],
                                max_length=11,
                            ),
                        ),
                        (
                            "move",
                            models.CharField(
                                blank=True, help_text="The first of the best line.", max_length=5
                            ),
                        ),
                        (
                            "piles",
                            models.PositiveSmallIntegerField(help_text="Where the best line ends."),
                        ),
                        (
                            "created_at",
                            models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                        ),
                    ],
                    options={
                        "constraints": [
                            models.UniqueConstraint(fields=("row", "goal"), name="one_verdict")
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="Hint",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        ("version", models.PositiveIntegerField()),
                        ("row", models.CharField(max_length=155)),
                        ("asked_at", models.DateTimeField(default=django.utils.timezone.now)),
                        (
                            "verdict",
                            models.CharField(
                                blank=True,
                                choices=[
                                    ("reachable", "reachable"),
                                    ("unreachable", "unreachable"),
                                    ("unknown", "unknown"),
                                ],
                                max_length=11,
                            ),
                        ),
                        ("move", models.CharField(blank=True, max_length=5)),
                        (
                            "piles",
                            models.PositiveSmallIntegerField(
                                help_text="Where the best line ends.", null=True
                            ),
                        ),
                        (
                            "rewind_to",
                            models.PositiveSmallIntegerField(
                                help_text="When the goal is lost: the last cursor that could reach it.",
                                null=True,
                            ),
                        ),
                        ("delivered_at", models.DateTimeField(null=True)),
                        (
                            "game",
                            models.ForeignKey(
                                db_index=False,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="hints",
                                to="play.game",
                            ),
                        ),
                    ],
                    options={
                        "indexes": [
                            models.Index(
                                condition=models.Q(("verdict", "")),
                                fields=["asked_at"],
                                name="waiting_hints",
                            )
                        ],
                        "constraints": [
                            models.UniqueConstraint(fields=("game", "version"), name="one_hint")
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="Review",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        ("line", models.TextField(help_text="The moves under review.")),
                        ("asked_at", models.DateTimeField(default=django.utils.timezone.now)),
                        (
                            "findings",
                            models.JSONField(
                                help_text="A verdict, piles, move and proof a position.", null=True
                            ),
                        ),
                        ("delivered_at", models.DateTimeField(null=True)),
                        (
                            "game",
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.CASCADE, to="play.game"
                            ),
                        ),
                    ],
                    options={
                        "indexes": [
                            models.Index(
                                condition=models.Q(("findings__isnull", True)),
                                fields=["asked_at"],
                                name="waiting_reviews",
                            )
                        ],
                    },
                ),
            ]
        )
    ]
