"""A web thread's connection is checked before each request, mostly without a query."""

from unittest.mock import patch

import psycopg
import pytest
from django.db import connection
from django.db.backends.postgresql.base import DatabaseWrapper

from accordion_site.stack.postgres import base

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def own(monkeypatch):
    """A connection that has just been checked, and will be trusted for the whole test."""
    monkeypatch.setattr(base, "TRUSTED_SECONDS", 3600)
    own = connection.copy()
    own.ensure_connection()
    assert own.is_usable()
    yield own
    own.close()


def test_postgres_is_asked_again_only_after_a_while(own, monkeypatch):
    with patch.object(DatabaseWrapper, "is_usable", return_value=True) as asking:
        assert own.is_usable()
        assert not asking.called
        monkeypatch.setattr(base, "TRUSTED_SECONDS", 0)
        assert own.is_usable()
        assert asking.called


def test_one_that_postgres_has_closed_is_noticed_at_once(own):
    with psycopg.connect(**own.get_connection_params()) as other:
        other.execute("SELECT pg_terminate_backend(%s, 60000)", [own.connection.info.backend_pid])
    assert not own.is_usable()
