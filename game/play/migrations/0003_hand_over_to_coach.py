"""These tables, with their rows, pass to the `coach` app."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("play", "0002_entries_and_exposures")]

    operations = [
        migrations.RemoveIndex("hint", "delivered_hints"),
        migrations.AlterModelTable("hint", "coach_hint"),
        migrations.AlterModelTable("review", "coach_review"),
        migrations.AlterModelTable("storedverdict", "coach_storedverdict"),
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.DeleteModel("hint"),
                migrations.DeleteModel("review"),
                migrations.DeleteModel("storedverdict"),
            ]
        ),
    ]
