import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import game.races.codes


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("deals", "0006_daily_keeps_its_hours"),
        ("play", "0004_game_sweeper"),
    ]

    operations = [
        migrations.CreateModel(
            name="Challenge",
            fields=[
                (
                    "contest_ptr",
                    models.OneToOneField(
                        auto_created=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        parent_link=True,
                        primary_key=True,
                        serialize=False,
                        to="deals.contest",
                    ),
                ),
                (
                    "code",
                    models.SlugField(default=game.races.codes.new_challenge_code, unique=True),
                ),
                (
                    "group",
                    models.SlugField(
                        blank=True, help_text="The code of the group that it is limited to."
                    ),
                ),
                (
                    "maker",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="play.player",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
            bases=("deals.contest",),
        ),
        migrations.CreateModel(
            name="Race",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.SlugField(default=game.races.codes.new_race_code, unique=True)),
                (
                    "level",
                    models.CharField(
                        choices=[
                            ("sprint", "Sprint"),
                            ("relaxed", "Relaxed"),
                            ("classic", "Classic"),
                        ],
                        max_length=7,
                    ),
                ),
                ("round_count", models.PositiveSmallIntegerField()),
                ("seconds", models.PositiveSmallIntegerField(help_text="Each round's time limit.")),
                (
                    "group",
                    models.SlugField(
                        blank=True, help_text="The code of the group that it is limited to."
                    ),
                ),
                (
                    "is_public",
                    models.BooleanField(default=False, help_text="Among strangers, with no host."),
                ),
                ("is_locked", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "is_settled",
                    models.BooleanField(
                        default=False, help_text="Its places and ratings are stored."
                    ),
                ),
                (
                    "rematch",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="races.race",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "contest_ptr",
                    models.OneToOneField(
                        auto_created=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        parent_link=True,
                        primary_key=True,
                        serialize=False,
                        to="deals.contest",
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "race",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="races.race",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
            bases=("deals.contest",),
        ),
        migrations.CreateModel(
            name="Racer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "nickname",
                    models.CharField(
                        blank=True, help_text="Blank for an account's name.", max_length=30
                    ),
                ),
                (
                    "plays",
                    models.BooleanField(default=True, help_text="False for a host who only hosts."),
                ),
                (
                    "gone",
                    models.CharField(
                        blank=True, choices=[("left", "Left"), ("removed", "Removed")], max_length=7
                    ),
                ),
                (
                    "is_rated",
                    models.BooleanField(
                        default=False, help_text="Joined a public race as an account."
                    ),
                ),
                (
                    "place",
                    models.PositiveSmallIntegerField(
                        help_text="Null until it is settled.", null=True
                    ),
                ),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("seen_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "strength",
                    models.CharField(
                        blank=True,
                        choices=[("gentle", "Gentle"), ("steady", "Steady"), ("sharp", "Sharp")],
                        max_length=6,
                    ),
                ),
                (
                    "script",
                    models.JSONField(
                        default=list, help_text="A simulated rival's [second, line] pairs."
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="play.player",
                    ),
                ),
                (
                    "race",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="racers",
                        to="races.race",
                    ),
                ),
                (
                    "out_of",
                    models.ForeignKey(
                        help_text="The latest round that they gave up, left or were removed from.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="races.round",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="race",
            name="current",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="races.round",
            ),
        ),
        migrations.CreateModel(
            name="Spare",
            fields=[
                (
                    "deal",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="deals.deal",
                    ),
                ),
                (
                    "race",
                    models.ForeignKey(
                        help_text="Kept for a later round of this race.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="spares",
                        to="races.race",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Challenger",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "nickname",
                    models.CharField(
                        blank=True, help_text="Blank for an account's name.", max_length=30
                    ),
                ),
                (
                    "challenge",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="challengers",
                        to="races.challenge",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="play.player",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("player", "challenge"), name="one_challenger_a_player"
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                fields=("race", "number"), name="one_round_a_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="racer",
            constraint=models.UniqueConstraint(
                fields=("player", "race"), name="one_racer_a_player"
            ),
        ),
        migrations.AddIndex(
            model_name="race",
            index=models.Index(
                condition=models.Q(("is_settled", False)),
                fields=["is_public"],
                name="unsettled_races",
            ),
        ),
    ]
