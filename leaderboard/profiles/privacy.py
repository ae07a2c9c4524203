"""What the boards hold about an account: to give it to them, and to let it go."""

from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import transaction

from leaderboard.boards.listing import profile_of
from leaderboard.groups.models import Group, Membership
from leaderboard.moderation.models import Decision, Flag, Report
from leaderboard.profiles.models import Profile
from leaderboard.seasons.standings import lock_standings, recount


@transaction.atomic
def set_hidden(user_id: int, hidden: bool) -> None:
    lock_standings()
    Profile.objects.update_or_create(user_id=user_id, defaults={"hidden": hidden})
    recount([user_id])


def export_for(user: AbstractBaseUser) -> dict[str, Any]:
    """It names no other player: neither fellow members, nor who reported or moderated."""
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
    """Pass each of their groups to the member who joined first. The rest goes with the account.

    Call it in the transaction that deletes the account, so that no recount comes between.
    """
    lock_standings()
    for group in Group.objects.filter(owner=user.pk):
        if heir := group.memberships.exclude(user=user.pk).order_by("pk").first():
            group.owner_id = heir.user_id
            group.save()
