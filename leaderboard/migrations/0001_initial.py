import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import accounts.models.groups
import game.deals.days


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("play", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Flag",
            fields=[
                (
                    "result",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="play.result",
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("held", "Held off the public boards"),
                            ("cleared", "Cleared"),
                            ("void", "Void"),
                        ],
                        default="held",
                        max_length=7,
                    ),
                ),
                (
                    "reason",
                    models.TextField(
                        blank=True, help_text="What a check found, in words for the owner."
                    ),
                ),
                (
                    "version",
                    models.PositiveIntegerField(
                        help_text="The result's version when it was judged."
                    ),
                ),
                ("raised_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "verbose_name_plural": "moderation queue",
                "permissions": [("moderate", "Can moderate results and players")],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Decision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("clear", "Cleared a result of"),
                            ("void", "Voided a result of"),
                            ("rename", "Renamed"),
                            ("keep", "Kept the name of"),
                            ("ban", "Banned"),
                        ],
                        max_length=6,
                    ),
                ),
                ("before", models.CharField(blank=True, max_length=150)),
                ("after", models.CharField(blank=True, max_length=150)),
                (
                    "note",
                    models.CharField(
                        blank=True, help_text="The player is shown it.", max_length=200
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "moderator",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "result",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="play.result",
                    ),
                ),
                (
                    "reverses",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reversal",
                        to="leaderboard.decision",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "moderation log",
                "ordering": ["-pk"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Group",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.SlugField(
                        default=accounts.models.groups.new_group_code,
                        help_text="Names it in links.",
                        unique=True,
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("first_day", models.DateField(default=game.deals.days.today)),
                (
                    "invitation",
                    models.SlugField(
                        blank=True,
                        default=accounts.models.groups.new_invitation,
                        help_text="Null once revoked.",
                        null=True,
                        unique=True,
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Profile",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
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
                    models.BooleanField(default=False, help_text="Made by the demo command."),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("hidden", True), ("banned", True), _connector="OR"),
                        fields=["user"],
                        name="unlisted",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Progress",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("counted_to", models.DateTimeField(null=True)),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_progress")
                ],
            },
        ),
        migrations.CreateModel(
            name="AllTimeStanding",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "level",
                    models.CharField(
                        choices=[("classic", "Classic"), ("relaxed", "Relaxed")], max_length=7
                    ),
                ),
                ("played", models.IntegerField()),
                (
                    "score",
                    models.IntegerField(
                        help_text="Minus the goals reached: every board sorts upwards."
                    ),
                ),
                (
                    "hundredths",
                    models.IntegerField(help_text="Mean piles, rounded as the board shows them."),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        db_index=False,
                        help_text="Null on the public boards.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="leaderboard.group",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("group", None)),
                        fields=["level", "score", "hundredths", "user"],
                        include=("played",),
                        name="all_time_order",
                    ),
                    models.Index(
                        condition=models.Q(("group", None), _negated=True),
                        fields=["group"],
                        name="group_all_time",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("user", "level", "group"),
                        name="one_all_time_standing",
                        nulls_distinct=False,
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("joined_on", models.DateField(default=game.deals.days.today)),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="leaderboard.group",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("group", "user"), name="one_membership")
                ],
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(help_text="The name at the time.", max_length=150)),
                ("reason", models.CharField(blank=True, max_length=200)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "reporter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "settled_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="reports",
                        to="leaderboard.decision",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("user", "reporter", "name"), name="one_report"),
                    models.CheckConstraint(
                        condition=models.Q(("user", models.F("reporter")), _negated=True),
                        name="not_oneself",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="SeasonStanding",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "level",
                    models.CharField(
                        choices=[("classic", "Classic"), ("relaxed", "Relaxed")], max_length=7
                    ),
                ),
                ("played", models.IntegerField()),
                (
                    "period",
                    models.CharField(choices=[("week", "Week"), ("month", "Month")], max_length=5),
                ),
                ("start", models.DateField(help_text="The Monday, or the first of the month.")),
                (
                    "score",
                    models.IntegerField(
                        help_text="The total less what missing every day would give, so passing days leave it true."
                    ),
                ),
                ("takebacks", models.BigIntegerField()),
                ("seconds", models.BigIntegerField()),
                (
                    "goals",
                    models.IntegerField(help_text="For the all-time board, which adds up months."),
                ),
                (
                    "piles",
                    models.IntegerField(help_text="Likewise, with no cap and no day dropped."),
                ),
                (
                    "group",
                    models.ForeignKey(
                        db_index=False,
                        help_text="Null on the public boards.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="leaderboard.group",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("group", None)),
                        fields=[
                            "start",
                            "period",
                            "level",
                            "score",
                            "takebacks",
                            "seconds",
                            "user",
                        ],
                        include=("played",),
                        name="season_order",
                    ),
                    models.Index(
                        condition=models.Q(("group", None), _negated=True),
                        fields=["group", "start"],
                        name="group_seasons",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("user", "period", "start", "level", "group"),
                        name="one_season_standing",
                        nulls_distinct=False,
                    )
                ],
            },
        ),
    ]
