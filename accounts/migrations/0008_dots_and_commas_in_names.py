"""Rebuild the indexes of look-alikes: Żuk is no longer Zuk, and Ștefan is now Ştefan."""

from itertools import count
from typing import Any

from django.db import migrations, models
from django.db.models import Count, Q, Value
from django.db.models.lookups import Exact

from accounts.names import MAX_LENGTH, Likeness


def number_later_twins(apps: Any, schema_editor: Any) -> None:
    """The oldest account keeps a name. Each other gets a number, and its old name signs it in."""
    users = apps.get_model("accounts", "User").objects.annotate(likeness=Likeness("username"))
    former_names = apps.get_model("accounts", "FormerName").objects
    shared = users.values("likeness").annotate(holders=Count("pk")).filter(holders__gt=1)
    for likeness in list(shared.values_list("likeness", flat=True)):
        for user in users.filter(likeness=likeness).order_by("date_joined", "pk")[1:]:
            former_names.create(user=user, name=user.username, given_up=True)
            for number in count(2):
                name = f"{user.username[: MAX_LENGTH - 4].rstrip()} {number}"
                is_like = Q(Exact(Likeness("username"), Likeness(Value(name))))
                if not users.filter(is_like | Q(username__iexact=name)).exists():
                    break
            user.username = name
            user.save(update_fields=["username"])
    # Postgres builds no index on a table whose foreign keys wait to be checked.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("accounts", "0007_mail_moves_to_the_outbox")]

    operations = [
        migrations.RemoveConstraint("user", "one_name_a_likeness"),
        migrations.RemoveIndex("formername", "former_name_likeness"),
        migrations.RunPython(number_later_twins, migrations.RunPython.noop),
        migrations.AddConstraint(
            "user", models.UniqueConstraint(Likeness("username"), name="one_name_a_likeness")
        ),
        migrations.AddIndex(
            "formername", models.Index(Likeness("name"), name="former_name_likeness")
        ),
    ]
