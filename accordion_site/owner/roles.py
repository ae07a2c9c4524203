from typing import Any

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission

from game.curation.models import CURATE
from leaderboard.moderation.decisions import MODERATE

ROLES = {"Curator": CURATE, "Moderator": MODERATE}


def create_roles(**_: Any) -> None:
    """Make the ready-made groups after `migrate`. What an admin has added to them stays."""
    for name, permission in ROLES.items():
        app_label, codename = permission.split(".")
        # Django's own receiver, which makes the permissions, may run after this one.
        create_permissions(apps.get_app_config(app_label), verbosity=0)
        granted = Permission.objects.filter(content_type__app_label=app_label, codename=codename)
        Group.objects.get_or_create(name=name)[0].permissions.add(*granted)
