from typing import Any

from django.db import migrations


def remember_renames(apps: Any, schema_editor: Any) -> None:
    FormerName = apps.get_model("accounts", "FormerName")
    renames = apps.get_model("leaderboard", "Decision").objects.filter(kind="rename").order_by("pk")
    FormerName.objects.bulk_create(
        FormerName(user_id=user_id, name=name, until=at)
        for user_id, name, at in renames.values_list("user_id", "before", "at")
    )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_names"), ("leaderboard", "0002_entries")]

    operations = [migrations.RunPython(remember_renames, migrations.RunPython.noop)]
