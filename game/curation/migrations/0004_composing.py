from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("curation", "0003_count_failures")]

    operations = [
        migrations.AddField(
            "candidate",
            "day_edits",
            models.JSONField(
                default=dict,
                help_text="The text that it replaces on that day, and its own, by field.",
            ),
        ),
        migrations.AddField(
            "batch",
            "clues",
            models.CharField(
                max_length=13,
                blank=True,
                help_text="Ranks that its deals go through in order, or any.",
            ),
        ),
        migrations.AddField(
            "batch",
            "first_chance",
            models.FloatField(null=True, help_text="In place of a difficulty."),
        ),
        migrations.AddField("batch", "last_chance", models.FloatField(null=True)),
    ]
