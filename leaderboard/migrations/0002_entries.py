from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("leaderboard", "0001_initial"), ("play", "0002_entries_and_exposures")]

    operations = [
        migrations.RenameField("flag", "result", "entry"),
        migrations.RenameField("decision", "result", "entry"),
    ]
