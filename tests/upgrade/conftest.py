import psycopg
import pytest
import time_machine
from django.conf import global_settings
from django.core.management import call_command
from django.db import transaction
from django.test import override_settings

from accordion_site.stack import backups
from tests.upgrade.released import BACKUP, NOW, SECRET_KEY, connected_to

UPGRADED = "upgraded"


@pytest.fixture(scope="session")
def upgraded_database(servers, django_db_setup, django_db_blocker, tmp_path_factory):
    """The released database, migrated at the moment when its site was stopped."""
    with psycopg.connect(servers.database_url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {UPGRADED}")
    with (
        django_db_blocker.unblock(),
        connected_to(UPGRADED),
        override_settings(ACCORDION_HOME=tmp_path_factory.mktemp("home"), SECRET_KEY=SECRET_KEY),
        BACKUP.open("rb") as backup,
    ):
        backups.restore(backup)
        with time_machine.travel(NOW, tick=False):
            call_command("migrate", interactive=False, verbosity=0)
    return UPGRADED


@pytest.fixture
def clock(settings):
    """The released site's time, key and hasher, with which its sessions and passwords are good."""
    settings.SECRET_KEY = SECRET_KEY
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    with time_machine.travel(NOW, tick=False) as traveller:
        yield traveller


@pytest.fixture
def upgraded(upgraded_database, django_db_blocker, clock):
    """Whatever a test does to the upgraded site is rolled back."""
    with django_db_blocker.unblock(), connected_to(UPGRADED), transaction.atomic():
        yield
        transaction.set_rollback(True)
