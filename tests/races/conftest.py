import pytest
from django.db import transaction

from game.races import pulse, rounds


@pytest.fixture(autouse=True)
def forget_pulses():
    """With the clock stopped, one would be kept for ever."""
    pulse._cached.cache_clear()


@pytest.fixture
def commits(db, monkeypatch):
    """A test's transaction never commits, so end a round at once where that waits for a commit."""
    on_commit = transaction.on_commit

    def at_once(callback, **options):
        if getattr(callback, "func", None) is rounds.end_if_all_done:
            return callback()
        return on_commit(callback, **options)

    monkeypatch.setattr(transaction, "on_commit", at_once)
