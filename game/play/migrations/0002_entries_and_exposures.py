"""Results become entries, a game says what kind it is, and help follows the player and the cards.

A column of every row is filled by ALTER ... TYPE ... USING, which writes the table and its indexes
afresh in one pass. UPDATE would add to each index row by row, and leave the table twice the size.
"""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

CASCADE, PROTECT = django.db.models.deletion.CASCADE, django.db.models.deletion.PROTECT

EXPOSURES = """
INSERT INTO play_player (user_id, preferences, last_seen)
SELECT DISTINCT user_id, '{}'::jsonb, current_date FROM play_preview
ON CONFLICT (user_id) DO NOTHING;

INSERT INTO play_exposure (player_id, deal_id, kind, at)
SELECT player_id, deal_id, kind, min(at) FROM (
    SELECT play_player.id AS player_id, deal_id, 'staff' AS kind, at
    FROM play_preview JOIN play_player USING (user_id)
    UNION ALL
    SELECT player_id, deal_id, 'hint', delivered_at
    FROM play_hint JOIN play_game ON play_game.id = game_id WHERE delivered_at IS NOT NULL
    UNION ALL
    SELECT player_id, deal_id, 'review', delivered_at
    FROM play_review JOIN play_game ON play_game.id = game_id WHERE delivered_at IS NOT NULL
) seen GROUP BY player_id, deal_id, kind;

-- Help that left no other record was a look at the solver's line.
INSERT INTO play_exposure (player_id, deal_id, kind, at)
SELECT player_id, deal_id, 'line', min(updated_at) FROM play_game
WHERE assisted AND NOT EXISTS (
    SELECT FROM play_exposure
    WHERE (player_id, deal_id) = (play_game.player_id, play_game.deal_id)
)
GROUP BY player_id, deal_id;
"""

# Every stored deal had 52 cards, and a game that stood at 52 had made no move.
# An unranked game on a daily was set aside if it was begun before the close.
KINDS = """
ALTER TABLE play_game
    ALTER kind TYPE varchar(9) USING CASE WHEN ranked THEN 'contest' ELSE 'practice' END,
    ALTER best_piles TYPE smallint USING nullif(best_piles, 52),
    ALTER unaided_piles TYPE smallint USING nullif(unaided_piles, 52);

UPDATE play_game SET kind = 'set_aside' FROM deals_contest
WHERE deals_contest.id = daily_id AND NOT ranked AND coalesce(first_move_at, updated_at) < closes_at;

UPDATE play_game SET kind = 'test' FROM deals_deal
WHERE deals_deal.id = deal_id AND daily_id IS NULL AND use = 'reserved';
"""

ENTRIES = """
CREATE FUNCTION pg_temp.player_of(game uuid) RETURNS bigint LANGUAGE sql STABLE AS $$
    SELECT player_id FROM play_game WHERE id = game
$$;
ALTER TABLE play_entry ALTER player_id TYPE bigint USING pg_temp.player_of(game_id);
DROP FUNCTION pg_temp.player_of;

INSERT INTO play_entry (contest_id, player_id, game_id, user_id, version, late, updated_at)
SELECT daily_id, player_id, play_game.id, user_id, 0, false, updated_at
FROM play_game JOIN play_player ON play_player.id = player_id
WHERE ranked AND NOT EXISTS (SELECT FROM play_entry WHERE game_id = play_game.id);
"""


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0001_initial"),
        ("deals", "0003_contests"),
        # Its flags and decisions point at the table that is renamed here.
        ("leaderboard", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        # Postgres cannot alter a table while checks of its rows are still pending.
        migrations.RunSQL("SET CONSTRAINTS ALL IMMEDIATE"),
        migrations.CreateModel(
            "Exposure",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=CASCADE,
                        related_name="exposures",
                        to="play.player",
                    ),
                ),
                ("deal", models.ForeignKey(on_delete=CASCADE, related_name="+", to="deals.deal")),
                (
                    "kind",
                    models.CharField(
                        max_length=6,
                        choices=[
                            ("hint", "Hint"),
                            ("review", "Review"),
                            ("line", "The solver's line"),
                            ("staff", "Early, or others' moves, as staff"),
                        ],
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(name="one_exposure", fields=["player", "deal", "kind"])
                ]
            },
        ),
        migrations.RunSQL([EXPOSURES]),
        migrations.DeleteModel("Preview"),
        migrations.RemoveIndex("result", "board_order"),
        migrations.RemoveConstraint("result", "one_result_a_user_and_daily"),
        migrations.RenameModel("Result", "Entry"),
        migrations.AlterModelOptions("entry", {"verbose_name_plural": "entries"}),
        migrations.RenameField("entry", "daily", "contest"),
        migrations.AlterField(
            "entry",
            "contest",
            models.ForeignKey(
                db_index=False, on_delete=PROTECT, related_name="entries", to="deals.contest"
            ),
        ),
        migrations.AlterField("entry", "piles", models.PositiveSmallIntegerField(null=True)),
        migrations.AlterField("entry", "takebacks", models.PositiveIntegerField(null=True)),
        migrations.AlterField("entry", "seconds", models.PositiveIntegerField(null=True)),
        migrations.AlterField(
            "entry",
            "version",
            models.PositiveIntegerField(default=0, help_text="The action that earned the result."),
        ),
        migrations.AlterField(
            "entry", "updated_at", models.DateTimeField(default=django.utils.timezone.now)
        ),
        # With no constraint at first, so that it is checked once and not for each row.
        migrations.AddField(
            "entry",
            "player",
            models.ForeignKey(
                null=True, db_constraint=False, db_index=False, on_delete=CASCADE, to="play.player"
            ),
        ),
        migrations.RunSQL("SET CONSTRAINTS ALL IMMEDIATE"),
        migrations.RunSQL([ENTRIES]),
        migrations.AlterField(
            "entry",
            "player",
            models.ForeignKey(
                db_index=False, on_delete=CASCADE, related_name="entries", to="play.player"
            ),
        ),
        migrations.AddConstraint(
            "entry",
            models.UniqueConstraint(name="one_entry_a_player", fields=["player", "contest"]),
        ),
        migrations.AddConstraint(
            "entry", models.UniqueConstraint(name="one_entry_a_user", fields=["user", "contest"])
        ),
        migrations.AddConstraint(
            "entry",
            models.CheckConstraint(
                name="result_is_whole",
                condition=models.Q(piles=None, takebacks=None, seconds=None)
                | models.Q(piles__isnull=False, takebacks__isnull=False, seconds__isnull=False),
            ),
        ),
        migrations.AddIndex(
            "entry",
            models.Index(
                name="board_order",
                fields=["contest", "piles", "takebacks", "seconds", "user"],
                include=["id", "late"],
            ),
        ),
        migrations.RemoveConstraint("game", "one_ranked_game_a_daily"),
        migrations.RemoveConstraint("game", "only_dailies_are_ranked"),
        migrations.RemoveIndex("game", "games_by_daily"),
        migrations.RemoveIndex("game", "games_by_deal"),
        migrations.AddField(
            "game",
            "kind",
            models.CharField(
                max_length=9,
                default="practice",
                choices=[
                    ("contest", "A player's entry in a contest"),
                    ("set_aside", "A guest's, which gave way to the account's entry"),
                    ("practice", "Practice, on a pool deal or after a contest"),
                    ("puzzle", "A puzzle"),
                    ("test", "A curator's try at a deal"),
                ],
            ),
            preserve_default=False,
        ),
        migrations.AlterField(
            "game",
            "best_piles",
            models.PositiveSmallIntegerField(null=True, help_text="Null before any move."),
        ),
        migrations.AlterField(
            "game",
            "unaided_piles",
            models.PositiveSmallIntegerField(
                null=True,
                help_text="The fewest piles before any help. Null with no move before it.",
            ),
        ),
        migrations.RunSQL([KINDS]),
        migrations.RemoveField("game", "daily"),
        migrations.RemoveField("game", "ranked"),
        migrations.RemoveField("game", "assisted"),
        migrations.RenameField("game", "first_move_at", "started_at"),
        migrations.AlterField(
            "game",
            "started_at",
            models.DateTimeField(
                null=True,
                help_text="When its clock began: at the first move, or when hidden cards were shown.",
            ),
        ),
        migrations.AddIndex("game", models.Index(name="games_by_deal", fields=["deal", "player"])),
    ]
