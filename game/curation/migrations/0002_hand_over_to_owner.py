"""These tables, with their rows, pass to the `owner` app."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("curation", "0001_initial")]

    operations = [
        migrations.AlterModelTable("heartbeat", "owner_heartbeat"),
        migrations.AlterModelTable("failure", "owner_failure"),
        migrations.AlterModelTable("shortage", "owner_shortage"),
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.DeleteModel("heartbeat"),
                migrations.DeleteModel("failure"),
                migrations.DeleteModel("shortage"),
            ]
        ),
    ]
