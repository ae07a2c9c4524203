"""What the boards hold about an account: to give it to them, and to let it go."""

from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import transaction

from accounts.groups import pass_on_groups
from accounts.locks import lock_accounts
from accounts.models import Membership, Profile
from accounts.profiles import profile_of
from leaderboard.boards.counts import invalidate_closed_counts
from leaderboard.leagues.tables import export_standings
from leaderboard.moderation.models import Decision, Flag, Report
from leaderboard.seasons.standings import recount


@transaction.atomic
def set_hidden(user_id: int, hidden: bool) -> None:
    lock_accounts(user_id)
    Profile.objects.update_or_create(user_id=user_id, defaults={"hidden": hidden})
    recount([user_id])


def export_for(user: AbstractBaseUser) -> dict[str, Any]:
    """The boards' part of a download. It names no fellow member, reporter or moderator."""
    profile = profile_of(user.pk)
    return {
        "off_public_boards": profile.hidden,
        "banned": profile.banned,
        "groups": [
            {
                "name": membership.group.name,
                "joined_on": membership.joined_on.isoformat(),
                "owner": membership.group.owner_id == user.pk,
            }
            for membership in Membership.objects.filter(user=user.pk).select_related("group")
        ],
        "leagues": export_standings(user.pk),
        "flags": [
            {"game": str(flag.entry.game_id), "state": flag.state, "reason": flag.reason}
            for flag in Flag.objects.filter(entry__user=user.pk).select_related("entry")
        ],
        "reports_made": [
            {"at": report.at.isoformat(), "reason": report.reason}
            for report in Report.objects.filter(reporter=user.pk)
        ],
        "moderation": [
            {
                "at": decision.at.isoformat(),
                "kind": decision.kind,
                "reversal": decision.reverses_id is not None,
                "before": decision.before,
                "after": decision.after,
                "note": decision.note,
            }
            for decision in Decision.objects.filter(user=user.pk)
        ],
    }


@transaction.atomic
def forget(user: AbstractBaseUser) -> None:
    """Pass on the groups that they own. The rest goes with the account.

    Call it in the transaction that deletes the account, after anything slow, because it locks their
    groups. That transaction begins with `lock_accounts`, before it locks any row.
    """
    lock_accounts(user.pk)
    pass_on_groups(user)
    invalidate_closed_counts()
