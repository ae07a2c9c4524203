from datetime import timedelta
from typing import Any

from django.db import migrations
from django.utils.http import int_to_base36


def move_mail(apps: Any, schema_editor: Any) -> None:
    """Accounts can share an address, so a mail's owner is the one whom its reset link names."""
    for mail in apps.get_model("accounts", "PendingMail").objects.order_by("pk"):
        users = apps.get_model("accounts", "User").objects.filter(email__in=mail.recipients)
        owners = (user for user in users if f"/{int_to_base36(user.pk)}-" in mail.body)
        apps.get_model("common", "OutboxMessage").objects.create(
            channel="mail",
            payload={
                "to": mail.recipients,
                "from_email": mail.sender,
                "subject": mail.subject,
                "body": mail.body,
            },
            account=next(owners, None),
            expires_at=mail.created_at + timedelta(days=1),
        )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0006_groups_and_profiles"), ("common", "0002_outbox")]

    operations = [migrations.RunPython(move_mail), migrations.DeleteModel("PendingMail")]
