from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("curation", "0002_hand_over_to_owner"),
    ]

    operations = [
        migrations.AddField(
            model_name="batch",
            name="failed",
            field=models.PositiveSmallIntegerField(
                db_default=0,
                default=0,
                help_text="Deals that were not made, because the solver raised.",
            ),
        ),
    ]
