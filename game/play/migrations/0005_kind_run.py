from django.db import migrations, models

KINDS = [
    ("contest", "A player's entry in a contest"),
    ("set_aside", "A guest's, which gave way to the account's entry"),
    ("practice", "Practice, on a pool deal or after a contest"),
    ("puzzle", "A puzzle"),
    ("run", "A row of a Run"),
    ("test", "A curator's try at a deal"),
]


class Migration(migrations.Migration):
    dependencies = [("play", "0004_game_sweeper")]

    operations = [
        migrations.AlterField("game", "kind", models.CharField(choices=KINDS, max_length=9))
    ]
