"""A group was named by its code. What was for a group since deleted stays closed to strangers."""

from django.db import migrations, models
from django.db.migrations.operations.base import Operation


def _link(model: str) -> list[Operation]:
    return [
        migrations.RenameField(model, "group", "group_code"),
        migrations.AddField(
            model, "group", models.ForeignKey("accounts.group", models.SET_NULL, null=True)
        ),
        migrations.AddField(model, "members_only", models.BooleanField(default=False)),
        migrations.RunSQL(
            f"""
            SET CONSTRAINTS ALL IMMEDIATE;
            UPDATE races_{model} SET members_only = true,
                group_id = (SELECT id FROM accounts_group WHERE code = group_code)
            WHERE group_code <> ''
            """
        ),
        migrations.RemoveField(model, "group_code"),
    ]


class Migration(migrations.Migration):
    dependencies = [("races", "0001_initial"), ("accounts", "0006_groups_and_profiles")]

    operations = [*_link("race"), *_link("challenge")]
