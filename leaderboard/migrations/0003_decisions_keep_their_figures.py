from django.db import migrations, models

# A result that has improved since a decision no longer says what was decided about.
KEEP_UNCHANGED_FIGURES = """
    UPDATE leaderboard_decision decision
    SET figures = jsonb_build_object('piles', piles, 'takebacks', takebacks, 'seconds', seconds)
    FROM play_entry entry
    WHERE entry.id = decision.entry_id AND entry.updated_at <= decision.at
"""


class Migration(migrations.Migration):
    dependencies = [("leaderboard", "0002_entries")]

    operations = [
        migrations.RemoveField(model_name="flag", name="version"),
        migrations.AddField(
            model_name="decision",
            name="figures",
            field=models.JSONField(
                help_text="The entry's piles, takebacks and seconds at the time, if known.",
                null=True,
            ),
        ),
        migrations.RunSQL(KEEP_UNCHANGED_FIGURES, migrations.RunSQL.noop),
    ]
