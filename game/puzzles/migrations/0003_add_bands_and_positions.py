import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

LEVELS = [
    ("classic", "Classic"),
    ("relaxed", "Relaxed"),
    ("sprint", "Sprint"),
    ("puzzle", "Puzzle"),
]
STATES = [
    ("stocked", "Nobody has seen it"),
    ("dealt", "One player's, for a rated try or a Run"),
    ("public", "Anyone may play it, unrated"),
]


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0002_mistakes_so_far")]

    operations = [
        migrations.CreateModel(
            "BandOffset",
            [
                ("band", models.PositiveSmallIntegerField(primary_key=True, serialize=False)),
                ("points", models.FloatField(default=0)),
            ],
        ),
        migrations.RemoveIndex("puzzle", "puzzles_by_rating"),
        migrations.RemoveIndex("puzzle", "fresh_puzzles"),
        migrations.RenameField("puzzle", "mean", "rating"),
        migrations.AlterField(
            "puzzle",
            "rating",
            models.FloatField(help_text="From its chance, plus its band's offset when dealt."),
        ),
        migrations.AddField(
            "puzzle", "band", models.PositiveSmallIntegerField(default=0), preserve_default=False
        ),
        migrations.AddField(
            "puzzle",
            "state",
            models.CharField(max_length=7, choices=STATES, default="public"),
            preserve_default=False,
        ),
        migrations.RemoveConstraint("mistake", "one_mistake"),
        migrations.AlterField(
            "mistake",
            "game",
            models.ForeignKey(
                "play.game",
                null=True,
                related_name="+",
                on_delete=django.db.models.deletion.SET_NULL,
                help_text="Null if removed.",
            ),
        ),
        migrations.AlterField(
            "mistake",
            "deal",
            models.ForeignKey(
                "deals.deal",
                null=True,
                related_name="+",
                on_delete=django.db.models.deletion.CASCADE,
            ),
        ),
        migrations.AddField(
            "mistake",
            "player",
            models.ForeignKey(
                "play.player",
                null=True,
                related_name="mistakes",
                on_delete=django.db.models.deletion.CASCADE,
                db_index=False,
            ),
        ),
        migrations.AddField(
            "mistake",
            "cards",
            models.CharField(max_length=155, default="", help_text="The position's top cards."),
            preserve_default=False,
        ),
        migrations.AddField(
            "mistake",
            "level",
            models.CharField(
                max_length=7, choices=LEVELS, default="", help_text="That of its game."
            ),
            preserve_default=False,
        ),
        migrations.AddField(
            "mistake", "made_at", models.DateTimeField(default=django.utils.timezone.now)
        ),
    ]
