import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leaderboard", "0007_leagues_and_webhooks"), ("runs", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="decision",
            name="run",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="runs.run",
            ),
        )
    ]
