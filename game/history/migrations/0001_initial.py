from django.db import migrations, models

# Links did not say what was sent, so it is taken to be the sender's best when the friend began.
FILL = """
    INSERT INTO history_sentresult (game_id, piles)
    SELECT game.id, 52 - max(action.cursor)
    FROM play_game game JOIN play_action action ON action.game_id = game.rival_id
    WHERE action.at <= coalesce(game.started_at, game.updated_at)
    GROUP BY game.id
"""


class Migration(migrations.Migration):
    initial = True
    dependencies = [("play", "0004_game_sweeper")]

    operations = [
        migrations.CreateModel(
            "SentResult",
            [
                (
                    "game",
                    models.OneToOneField(
                        "play.game", models.CASCADE, primary_key=True, serialize=False
                    ),
                ),
                ("piles", models.PositiveSmallIntegerField()),
            ],
            options={"default_permissions": ()},
        ),
        migrations.RunSQL(FILL, migrations.RunSQL.noop),
    ]
