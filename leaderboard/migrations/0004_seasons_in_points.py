"""Standings gain the piles cleared, and the first season's sevens start at the first daily."""

from django.db import migrations, models

RECOUNT = """
    UPDATE leaderboard_seasonstanding standing
    SET score = counted.score, cleared = counted.cleared,
        takebacks = counted.takebacks, seconds = counted.seconds
    FROM (
        SELECT id, sum(least(piles, 12) - 12) AS score, sum(piles - 52) AS cleared,
            sum(takebacks) AS takebacks, sum(seconds) AS seconds
        FROM (
            SELECT season.id, entry.piles, entry.takebacks, entry.seconds, row_number() OVER (
                PARTITION BY season.id, (daily.date - season.first_day) / 7
                ORDER BY entry.piles, entry.takebacks, entry.seconds
            ) AS place
            FROM (
                SELECT stored.*,
                    greatest(start, first_day, (SELECT min(date) FROM deals_daily)) AS first_day,
                    start + ('1 ' || period)::interval AS next_start
                FROM leaderboard_seasonstanding stored
                LEFT JOIN leaderboard_group ON leaderboard_group.id = group_id
            ) season
            JOIN play_entry entry USING (user_id)
            JOIN deals_daily daily ON daily.contest_ptr_id = entry.contest_id
            LEFT JOIN leaderboard_flag flag ON flag.entry_id = entry.id
            WHERE daily.level = season.level
                AND daily.date >= season.first_day AND daily.date < season.next_start
                AND entry.piles IS NOT NULL AND NOT entry.late
                AND (
                    flag.state IS NULL OR flag.state = 'cleared'
                    OR flag.state = 'held' AND season.group_id IS NOT NULL
                )
        ) days
        WHERE place < 7
        GROUP BY id
    ) counted
    WHERE counted.id = standing.id;
    SET CONSTRAINTS ALL IMMEDIATE
"""


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboard", "0003_decisions_keep_their_figures"),
        ("deals", "0004_daily_is_a_contest"),
    ]

    operations = [
        migrations.RemoveIndex("seasonstanding", "season_order"),
        migrations.AlterField(
            "seasonstanding",
            "score",
            models.IntegerField(help_text="Minus the points: every board sorts upwards."),
        ),
        migrations.AddField(
            "seasonstanding",
            "cleared",
            models.IntegerField(
                default=0,
                help_text=(
                    "Minus the piles cleared, so that at equal points more play ranks higher."
                ),
            ),
            preserve_default=False,
        ),
        migrations.RunSQL(RECOUNT, migrations.RunSQL.noop),
        migrations.AddIndex(
            "seasonstanding",
            models.Index(
                name="season_order",
                fields=[
                    *("start", "period", "level"),
                    *("score", "cleared", "takebacks", "seconds", "user"),
                ],
                include=("played",),
                condition=models.Q(group=None),
            ),
        ),
    ]
