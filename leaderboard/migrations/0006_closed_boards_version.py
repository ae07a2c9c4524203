import uuid

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leaderboard", "0005_hand_over_to_accounts")]

    operations = [
        migrations.CreateModel(
            "ClosedBoardsVersion",
            [("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False))],
            options={"default_permissions": ()},
        ),
    ]
