"""Give each daily a contest with the same id, so that nothing which points at one must change."""

import django.db.models.deletion
from django.db import migrations, models

COPY_DAILIES = """
SET CONSTRAINTS ALL IMMEDIATE;
INSERT INTO deals_contest (id, kind, deal_id, opens_at, closes_at)
SELECT id, 'daily', deal_id, date::timestamp AT TIME ZONE 'UTC',
    (date::timestamp + interval '36 hours') AT TIME ZONE 'UTC'
FROM deals_daily;
SELECT setval(pg_get_serial_sequence('deals_contest', 'id'), max(id)) FROM deals_contest;
"""


class Migration(migrations.Migration):
    dependencies = [("deals", "0002_guards")]

    operations = [
        migrations.AddField(
            "deal",
            "suggested_piles",
            models.PositiveSmallIntegerField(
                null=True,
                help_text="Where suggestions alone end. Null until a worker has tried them.",
            ),
        ),
        migrations.AlterField(
            "deal",
            "level",
            models.CharField(
                max_length=7,
                choices=[
                    ("classic", "Classic"),
                    ("relaxed", "Relaxed"),
                    ("sprint", "Sprint"),
                    ("puzzle", "Puzzle"),
                ],
            ),
        ),
        migrations.CreateModel(
            "Contest",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        max_length=9,
                        choices=[
                            ("daily", "Daily"),
                            ("round", "Round"),
                            ("challenge", "Challenge"),
                        ],
                    ),
                ),
                (
                    "deal",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, to="deals.deal"
                    ),
                ),
                ("opens_at", models.DateTimeField()),
                ("closes_at", models.DateTimeField()),
            ],
            options={"default_permissions": ()},
        ),
        migrations.RunSQL([COPY_DAILIES]),
    ]
