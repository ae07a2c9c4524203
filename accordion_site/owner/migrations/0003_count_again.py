"""The last count compared piles, not chances. A worker counts again when it starts."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("owner", "0002_identity_and_census")]

    operations = [migrations.RunSQL("DELETE FROM owner_census")]
