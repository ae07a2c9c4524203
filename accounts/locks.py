"""Changes to one account's place on the boards take turns, as do changes to one group.

A transaction locks its accounts first and its groups after them, each in order of id, so no two
can wait for each other. A move takes none of these locks.
"""

from collections.abc import Collection
from contextlib import AbstractContextManager

from django.contrib.auth import get_user_model
from django.db import connection
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Group
from common.locks import waiting_at_most
from common.lookups import require_transaction
from common.refusals import NotFound

PATIENCE = "1s"


def lock_accounts(*user_ids: int) -> None:
    """Lock the accounts. The lock is advisory, so a sign-in, which writes the row, never waits."""
    with _waiting_briefly(), connection.cursor() as cursor:
        cursor.execute(
            "SELECT pg_advisory_xact_lock(-id) FROM unnest(%s::bigint[]) id", [sorted(user_ids)]
        )
    if get_user_model().objects.filter(pk__in=user_ids).count() < len(set(user_ids)):
        raise NotFound(_("That account has been deleted."))


def lock_free_accounts(user_ids: Collection[int]) -> set[int]:
    """Lock those that nobody else has, without waiting, and return them. Some may be deleted."""
    require_transaction()
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT id FROM unnest(%s::bigint[]) id WHERE pg_try_advisory_xact_lock(-id)",
            [list(user_ids)],
        )
        return {user_id for (user_id,) in cursor}


def lock_groups(groups: QuerySet[Group], *, to_join: bool = False) -> list[Group]:
    """The groups as they now stand. Joining need not wait for another member's recount."""
    with _waiting_briefly():
        return list(groups.order_by("pk").select_for_update(of=["self"], no_key=to_join))


def share_lock_groups_of(user_ids: Collection[int]) -> None:
    """Keep these accounts' groups from being deleted or losing a member in this transaction."""
    with _waiting_briefly(), connection.cursor() as cursor:
        # Django has no shared row locks.
        cursor.execute(
            """
            SELECT FROM accounts_group
            WHERE id IN (SELECT group_id FROM accounts_membership WHERE user_id = ANY(%s))
            ORDER BY id FOR KEY SHARE
            """,
            [list(user_ids)],
        )


def _waiting_briefly() -> AbstractContextManager[None]:
    busy = _("Another change to this account or group is under way. Try again in a moment.")
    return waiting_at_most(PATIENCE, busy)
