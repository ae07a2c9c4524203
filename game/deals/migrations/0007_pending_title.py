from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("deals", "0006_daily_keeps_its_hours")]

    operations = [
        migrations.RenameModel("KeptWords", "PendingTitle"),
        migrations.AlterModelOptions("pendingtitle", {"default_permissions": ()}),
    ]
