from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_renames_so_far")]

    operations = [
        migrations.AddField("user", "renamed_at", models.DateTimeField(editable=False, null=True)),
        migrations.AddField(
            "user",
            "session_generation",
            models.PositiveIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddField(
            "formername", "given_up", models.BooleanField(db_default=False, default=False)
        ),
    ]
