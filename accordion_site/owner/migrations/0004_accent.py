from django.core.validators import RegexValidator
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("owner", "0003_count_again")]

    operations = [
        migrations.RemoveField("identity", "version"),
        migrations.AddField(
            "identity",
            "accent",
            models.CharField(
                max_length=7,
                default="#0f5d5c",
                blank=True,
                validators=[RegexValidator("^#[0-9a-f]{6}$", "Write a colour like #0f5d5c.")],
            ),
        ),
    ]
