from functools import cache

import pytest
import time_machine
from django.conf import global_settings
from django.core.management import call_command
from django.db import transaction
from django.test import override_settings

from accordion_site.stack import backups
from tests.upgrade.released import FORMAT_1
from tests.upgrade.releases import connected_to, create_database


@pytest.fixture
def release():
    """A later format's folder of tests overrides this."""
    return FORMAT_1


@pytest.fixture(scope="session")
def upgrade(servers, django_db_setup, django_db_blocker, tmp_path_factory):
    """Loads a release's database, once, and migrates it at the moment when its site was stopped."""

    @cache
    def upgrade(release):
        create_database(servers, release.database)
        home = tmp_path_factory.mktemp("home")
        with (
            django_db_blocker.unblock(),
            connected_to(release.database),
            override_settings(ACCORDION_HOME=home, SECRET_KEY=release.secret_key),
            release.backup.open("rb") as backup,
        ):
            backups.restore(backup)
            with time_machine.travel(release.now, tick=False):
                call_command("migrate", interactive=False, verbosity=0)
        return release.database

    return upgrade


@pytest.fixture
def upgraded_database(upgrade, release):
    return upgrade(release)


@pytest.fixture
def clock(settings, release):
    """The released site's time, key and hasher, with which its sessions and passwords are good."""
    settings.SECRET_KEY = release.secret_key
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    with time_machine.travel(release.now, tick=False) as traveller:
        yield traveller


@pytest.fixture
def upgraded(upgraded_database, django_db_blocker, clock):
    """Whatever a test does to the upgraded site is rolled back."""
    with django_db_blocker.unblock(), connected_to(upgraded_database), transaction.atomic():
        yield
        transaction.set_rollback(True)
