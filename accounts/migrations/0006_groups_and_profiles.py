"""Groups, their members and profiles move here from the leaderboard, with their rows."""

from typing import Any

import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

from accounts.models.groups import new_group_code, new_invitation

USER = settings.AUTH_USER_MODEL


def _id() -> tuple[str, Any]:
    return "id", models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_sessions_name_the_moved_backend"),
        ("leaderboard", "0004_seasons_in_points"),
    ]

    operations = [
        migrations.RunSQL(
            [
                f"ALTER TABLE leaderboard_{name} RENAME TO accounts_{name}"
                for name in ("group", "membership", "profile")
            ],
            state_operations=[
                migrations.CreateModel(
                    "Group",
                    [
                        _id(),
                        (
                            "code",
                            models.SlugField(
                                default=new_group_code, help_text="Names it in links.", unique=True
                            ),
                        ),
                        ("name", models.CharField(max_length=40)),
                        ("owner", models.ForeignKey(USER, models.CASCADE, related_name="+")),
                        ("first_day", models.DateField(default=django.utils.timezone.localdate)),
                        (
                            "invitation",
                            models.SlugField(
                                blank=True,
                                default=new_invitation,
                                help_text="Null once revoked.",
                                null=True,
                                unique=True,
                            ),
                        ),
                    ],
                    options={"default_permissions": ()},
                ),
                migrations.CreateModel(
                    "Membership",
                    [
                        _id(),
                        (
                            "group",
                            models.ForeignKey(
                                "accounts.group", models.CASCADE, related_name="memberships"
                            ),
                        ),
                        (
                            "user",
                            models.ForeignKey(USER, models.CASCADE, related_name="memberships"),
                        ),
                        ("joined_on", models.DateField(default=django.utils.timezone.localdate)),
                    ],
                    options={
                        "default_permissions": (),
                        "constraints": [
                            models.UniqueConstraint(fields=("group", "user"), name="one_membership")
                        ],
                    },
                ),
                migrations.CreateModel(
                    "Profile",
                    [
                        (
                            "user",
                            models.OneToOneField(
                                USER, models.CASCADE, primary_key=True, serialize=False
                            ),
                        ),
                        (
                            "hidden",
                            models.BooleanField(
                                default=False, help_text="Chose to stay off the public boards."
                            ),
                        ),
                        (
                            "banned",
                            models.BooleanField(
                                default=False, help_text="Off every board, groups' included."
                            ),
                        ),
                        (
                            "simulated",
                            models.BooleanField(
                                default=False, help_text="Made by the demo command."
                            ),
                        ),
                    ],
                    options={
                        "default_permissions": (),
                        "indexes": [
                            models.Index(
                                condition=models.Q(hidden=True) | models.Q(banned=True),
                                fields=["user"],
                                name="unlisted",
                            )
                        ],
                    },
                ),
            ],
        ),
    ]
