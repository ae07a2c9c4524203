import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        # The replies to forms were kept here for a day.
        migrations.RunSQL("DROP TABLE IF EXISTS submissions_submission"),
        migrations.CreateModel(
            name="FormKey",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("sender", models.CharField(blank=True, max_length=30)),
                ("url", models.TextField(blank=True, help_text="Where it led.")),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="LimitCount",
            fields=[
                ("key", models.CharField(max_length=100, primary_key=True, serialize=False)),
                ("count", models.IntegerField()),
                ("lifts_at", models.DateTimeField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
