from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("deals", "0004_daily_is_a_contest"),
    ]

    operations = [
        migrations.AlterField(
            model_name="deal",
            name="state",
            field=models.CharField(
                choices=[
                    ("waiting", "Waiting for the solver"),
                    ("solved", "Solved"),
                    ("unsolved", "No way to the goal was found"),
                    ("failed", "The solver failed"),
                ],
                default="waiting",
                max_length=8,
            ),
        ),
        migrations.AlterField(
            model_name="deal",
            name="use",
            field=models.CharField(
                choices=[
                    ("reserved", "Kept for a daily"),
                    ("pool", "In the practice pool"),
                    ("practice", "Served for practice"),
                    ("race", "Solved for a round or a challenge"),
                    ("puzzle", "A puzzle"),
                ],
                max_length=8,
            ),
        ),
        migrations.CreateModel(
            name="KeptWords",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField()),
                (
                    "level",
                    models.CharField(
                        choices=[("classic", "Classic"), ("relaxed", "Relaxed")], max_length=7
                    ),
                ),
                ("title", models.CharField(blank=True, max_length=80)),
                ("note", models.CharField(blank=True, max_length=500)),
            ],
            options={
                "verbose_name_plural": "kept words",
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("date", "level"), name="words_kept_once_a_day")
                ],
            },
        ),
    ]
