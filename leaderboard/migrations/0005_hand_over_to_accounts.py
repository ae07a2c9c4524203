from typing import Any

from django.db import migrations, models

MOVED = ["membership", "profile", "group"]


def delete_content_types(apps: Any, schema_editor: Any) -> None:
    """Their permissions, which opened nothing, go with them."""
    types = apps.get_model("contenttypes", "ContentType").objects
    types.filter(app_label="leaderboard", model__in=MOVED).delete()


def _point_at_accounts(model: str) -> migrations.AlterField:
    group = models.ForeignKey(
        "accounts.group",
        models.CASCADE,
        null=True,
        related_name="+",
        db_index=False,
        help_text="Null on the public boards.",
    )
    return migrations.AlterField(model, "group", group)


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboard", "0004_seasons_in_points"),
        ("accounts", "0006_groups_and_profiles"),
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                _point_at_accounts("seasonstanding"),
                _point_at_accounts("alltimestanding"),
                *map(migrations.DeleteModel, MOVED),
            ]
        ),
        migrations.RunPython(delete_content_types),
    ]
