import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0004_fill_bands_and_positions")]

    operations = [
        migrations.RemoveField("puzzle", "spread"),
        migrations.RemoveField("puzzle", "played"),
        migrations.RemoveField("puzzle", "is_fresh"),
        migrations.AddIndex(
            "puzzle", models.Index(name="puzzles_by_band", fields=["state", "band", "id"])
        ),
        migrations.AddIndex(
            "puzzle",
            models.Index(
                name="real_turning_points", fields=["id"], condition=models.Q(is_from_a_game=True)
            ),
        ),
        migrations.AlterField(
            "mistake",
            "player",
            models.ForeignKey(
                "play.player",
                related_name="mistakes",
                on_delete=django.db.models.deletion.CASCADE,
                db_index=False,
            ),
        ),
        migrations.AddConstraint(
            "mistake",
            models.UniqueConstraint(name="one_mistake_a_position", fields=["player", "cards"]),
        ),
    ]
