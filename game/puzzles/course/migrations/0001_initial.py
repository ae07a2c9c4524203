import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [("play", "0004_game_sweeper")]

    operations = [
        migrations.CreateModel(
            name="FinishedDrill",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("lesson", models.CharField(help_text="Its slug.", max_length=30)),
                (
                    "number",
                    models.PositiveSmallIntegerField(
                        help_text="Which of the lesson's drills, from 1."
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="play.player",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("player", "lesson", "number"), name="one_finish"
                    )
                ]
            },
        ),
    ]
