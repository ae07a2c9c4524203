from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("play", "0003_hand_over_to_coach")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="sweeper",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="The rank that its player has marked to keep uncovered.",
                max_length=1,
            ),
        ),
    ]
