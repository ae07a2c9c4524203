"""Each race is forced: one transaction is kept open while the other runs into it.

Where a lock is what saves it, a control takes that lock away and shows the damage.
"""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from django.db import IntegrityError, connection, transaction
from django.urls import reverse

from accordion_site.privacy.data import delete_account
from accounts import groups, locks
from accounts.models import Group
from common.refusals import Illegal
from leaderboard import upkeep
from leaderboard.moderation import decisions, fair_play
from leaderboard.moderation.models import Flag
from leaderboard.profiles.privacy import set_hidden
from leaderboard.seasons import standings
from leaderboard.seasons.models import Progress
from tests.helpers import at_once, make_player, play_daily
from tests.leaderboard.builders import account, group_of, names, score, visitor

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """So that a busy machine does not turn a wait into a refusal."""
    monkeypatch.setattr(locks, "PATIENCE", "30s")


def outcome(call):
    try:
        return call()
    except Exception as error:
        return error
    finally:
        connection.close()


@contextmanager
def uncommitted(call):
    """Run it on another connection, and commit when the block ends. Gives the outcome's future."""
    ran, release = threading.Event(), threading.Event()

    @transaction.atomic
    def run_and_wait():
        try:
            call()
        finally:
            ran.set()
        release.wait(60)

    with ThreadPoolExecutor(1) as pool:
        committed = pool.submit(outcome, run_and_wait)
        ran.wait(60)
        try:
            yield committed
        finally:
            release.set()


def someone_waits():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT FROM pg_stat_activity"
            " WHERE datname = current_database() AND wait_event_type = 'Lock'"
        )
        return cursor.rowcount > 0


def race(first, second):
    """`first` commits only once `second` has ended or waits for it. Gives both outcomes."""
    with ThreadPoolExecutor(1) as pool:
        with uncommitted(first) as committed:
            later = pool.submit(outcome, second)
            while not later.done() and not someone_waits():
                time.sleep(0.01)
        return committed.result(), later.result()


@pytest.fixture(params=[True, False], ids=["locked", "control"])
def lock(request, monkeypatch):
    def lock(module, name, otherwise=lambda *args: None):
        if not request.param:
            monkeypatch.setattr(module, name, otherwise)
        return request.param

    return lock


def unlocked(groups, **options):
    return list(groups)


def joining(name, group):
    user = account(name)
    return lambda: groups.join(user, group.invitation)


def test_a_rush_for_the_last_place_admits_one(lock, monkeypatch):
    monkeypatch.setattr(groups, "MAX_MEMBERS", 2)
    group = group_of("ada")
    locked = lock(groups, "lock_groups", unlocked)
    _, second = race(joining("bob", group), joining("cyd", group))
    assert (isinstance(second, Illegal), group.memberships.count()) == (locked, 2 if locked else 3)


def test_two_tabs_do_not_take_a_player_past_their_most_groups(lock, monkeypatch):
    monkeypatch.setattr(groups, "MAX_GROUPS", 1)
    first, second = group_of("ada"), group_of("bob")
    locked = lock(groups, "lock_accounts")
    race(joining("cyd", first), joining("cyd", second))
    assert groups.groups_of(account("cyd")).count() == (1 if locked else 2)


def test_joining_while_the_other_tab_deletes_the_account_is_refused(lock):
    group, tab, bob = group_of("ada"), visitor("bob"), account("bob")
    locked = lock(groups, "lock_accounts")
    url = reverse("invitation", args=[group.invitation])
    deleted, joined = race(lambda: delete_account(bob), lambda: tab.post(url))
    assert deleted is None
    # Without the lock, the join gets as far as a broken foreign key, which middleware answers.
    assert joined.status_code == (404 if locked else 403)


def test_deleting_the_account_while_the_other_tab_joins_takes_the_membership_too():
    group, bob = group_of("ada"), score("bob", 1).user
    assert race(joining("bob", group), lambda: delete_account(bob)) == (None, None)
    assert group.memberships.count() == 1


def test_a_group_passes_over_an_heir_who_is_leaving_too(lock):
    group_of("ada", "bob", "cyd")
    ada, bob = account("ada"), account("bob")
    locked = lock(groups, "lock_groups", unlocked)
    _, second = race(lambda: delete_account(bob), lambda: delete_account(ada))
    assert isinstance(second, IntegrityError) != locked
    assert Group.objects.get().owner.username == ("cyd" if locked else "ada")


def test_a_group_is_deleted_while_a_member_is_recounted(lock):
    group, bob, ada = group_of("ada", "bob"), score("bob", 1).user, account("ada")
    locked = lock(standings, "share_lock_groups_of")
    recounted, deleted = race(
        lambda: standings.recount([bob.pk]), lambda: groups.delete_group(ada, group.code)
    )
    assert (isinstance(recounted, IntegrityError), deleted) == (not locked, None)


def test_a_member_who_is_removed_during_a_recount_is_off_the_groups_boards(lock):
    group, bob, ada = group_of("ada", "bob"), score("bob", 1).user, account("ada")
    locked, member = lock(standings, "share_lock_groups_of"), group.memberships.get(user=bob).pk
    race(
        lambda: standings.recount([bob.pk]),
        lambda: groups.remove_member(ada, group.code, member),
    )
    assert names("week", by="ada", group=group.code) == ([] if locked else ["bob"])


def test_a_voiding_during_a_recount_has_the_last_word(lock):
    entry, mod = score("ada", 1), account("mod")
    locked = lock(standings, "lock_accounts")
    race(lambda: standings.recount([entry.user_id]), lambda: decisions.void(mod, entry))
    assert names("week") == ([] if locked else ["ada"])


def test_a_long_deletion_holds_up_nobody_else(daily, monkeypatch):
    monkeypatch.setattr(locks, "PATIENCE", "1ms")
    big, mod, group = score("big", 1).user, account("mod"), group_of("ada")
    with uncommitted(lambda: delete_account(big)) as deleted:
        entry = play_daily(account("bob").player, daily, 50).entry
        joining("bob", group)()
        set_hidden(account("ada").pk, True)
        upkeep.recount_changed_results()
        assert names("week") == ["bob"]
        decisions.void(mod, entry)
        assert not deleted.done()
    assert deleted.result() is None


def test_a_player_who_was_busy_is_counted_at_the_next_turn(clock):
    upkeep.recount_changed_results()
    ada = score("ada", 1).user
    clock.shift(60)
    with uncommitted(lambda: locks.lock_accounts(ada.pk)):
        upkeep.recount_changed_results()
    assert names("week") == []
    upkeep.recount_changed_results()
    assert names("week") == ["ada"]
    assert Progress.objects.get().counted_to > ada.date_joined


def test_a_lock_that_is_not_let_go_ends_in_a_refusal(monkeypatch):
    group, bob = group_of("ada"), visitor("bob")
    url = reverse("invitation", args=[group.invitation])
    monkeypatch.setattr(locks, "PATIENCE", "1ms")
    for hold in (
        lambda: locks.lock_accounts(account("bob").pk),
        lambda: locks.lock_groups(Group.objects.all()),
    ):
        with uncommitted(hold):
            assert bob.post(url).status_code == 503
    assert bob.post(url).status_code == 302


def test_the_timeout_is_for_these_locks_alone():
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL lock_timeout = '17s'")
        locks.lock_accounts(account("ada").pk)
        assert cursor.execute("SHOW lock_timeout").fetchone() == ("17s",)


def test_a_crowd_joins_while_the_boards_are_recounted():
    group = group_of("ada")
    crowd = [score(f"player-{n}", 1).user.username for n in range(12)]
    outcomes = at_once(upkeep.recount_changed_results, *(joining(name, group) for name in crowd))
    assert outcomes == [None, *[group] * 12]
    assert names("all-time", by="ada", group=group.code) == crowd


def test_the_solver_runs_under_no_lock_and_a_moderator_meanwhile_is_not_overruled(
    daily, monkeypatch
):
    entry, mod = play_daily(make_player("bot"), daily, 1).entry, account("mod")
    in_transaction = []

    def solve(row, goal):
        in_transaction.append(connection.in_atomic_block)
        decisions.clear(mod, entry)
        return set()

    monkeypatch.setattr(fair_play, "_printed_lines", solve)
    upkeep.recount_changed_results()
    assert in_transaction == [False]
    assert Flag.objects.get().state == "cleared"
