"""Record which figures are proved.

What is stored does not say, so a figure counts as proved only where that follows from the rest:
the goal is in reach, or it is lost and the line ends one pile above it, or there is no move.
"""

from django.db import migrations, models

PROVE = """
SET CONSTRAINTS ALL IMMEDIATE;

CREATE FUNCTION pg_temp.is_proved(verdict text, piles int, move text, goal int) RETURNS boolean
LANGUAGE sql IMMUTABLE AS $$
    SELECT verdict = 'reachable' OR verdict = 'unreachable' AND (piles = goal + 1 OR move = '')
$$;

CREATE TEMPORARY VIEW goals AS
SELECT play_game.id AS game_id, CASE level WHEN 'relaxed' THEN 5 ELSE 1 END AS goal
FROM play_game JOIN deals_deal ON deals_deal.id = deal_id;

-- Writing a table afresh is quicker than updating most of its rows.
ALTER TABLE coach_storedverdict
    ALTER proved TYPE boolean USING pg_temp.is_proved(verdict, piles, move, goal);
ALTER TABLE coach_hint ALTER proved TYPE boolean USING verdict = 'reachable';

UPDATE coach_hint SET proved = true FROM goals
WHERE goals.game_id = coach_hint.game_id AND NOT proved
    AND pg_temp.is_proved(verdict, piles, move, goal);

UPDATE coach_review SET findings = (
    SELECT jsonb_agg(
        found || to_jsonb(pg_temp.is_proved(found ->> 0, (found ->> 1)::int, found ->> 2, goal))
        ORDER BY step
    )
    FROM jsonb_array_elements(findings) WITH ORDINALITY AS positions (found, step)
)
FROM goals WHERE goals.game_id = coach_review.game_id AND findings IS NOT NULL;

DROP VIEW goals;
DROP FUNCTION pg_temp.is_proved;
"""

PROVED = models.BooleanField(default=False, help_text="No line ends nearer the goal.")


class Migration(migrations.Migration):
    dependencies = [("coach", "0001_initial")]

    operations = [
        migrations.AddField("storedverdict", "proved", PROVED),
        migrations.AddField("hint", "proved", PROVED),
        migrations.RunSQL([PROVE]),
    ]
