from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("coach", "0002_proofs")]

    operations = [
        migrations.AddField(
            "review",
            "choices",
            models.JSONField(
                null=True,
                help_text="The turning point's moves. Null until a worker has weighed them.",
            ),
        )
    ]
