"""Private groups. To anyone but a member, a group looks like one that does not exist."""

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from game.common.refusals import Illegal, NotAllowed, NotFound
from game.deals.models import Daily
from game.play.models import Entry
from leaderboard.boards.listing import on, profile_of
from leaderboard.groups.models import Group, Membership, new_invitation
from leaderboard.seasons.standings import lock_standings, recount

MAX_MEMBERS = 200
MAX_GROUPS = 20

Visitor = AbstractBaseUser | AnonymousUser


def groups_of(user: Visitor) -> QuerySet[Group]:
    if not user.is_authenticated:
        return Group.objects.none()
    return Group.objects.filter(memberships__user=user.pk).order_by("name", "pk")


def get_group(user: Visitor, code: str) -> Group:
    """The only way to a group by its code, which may be any text that a visitor sent."""
    for group in groups_of(user):
        if group.code == code:
            return group
    raise NotFound("There is no such group of yours.")


def get_invited(invitation: str) -> Group:
    try:
        return Group.objects.get(invitation=invitation)
    except Group.DoesNotExist:
        raise NotFound("This invitation is no longer valid. Ask for a new link.") from None


def members_of(group: Group) -> QuerySet[Membership]:
    return group.memberships.select_related("user__profile").order_by("pk")


def yet_to_play(group: Group, daily: Daily) -> list[str]:
    played = Entry.results.filter(on(daily), user=OuterRef("user"))
    waiting = members_of(group).exclude(Exists(played)).exclude(user__profile__banned=True)
    return list(waiting.values_list("user__username", flat=True))


# Each change below takes the standings' lock first, which also makes changes to a group take turns.


@transaction.atomic
def create_group(user: Visitor, name: str) -> Group:
    assert user.pk
    lock_standings()
    group = Group.objects.create(name=name, owner_id=user.pk)
    _admit(user, group)
    return group


@transaction.atomic
def join(user: Visitor, invitation: str) -> Group:
    lock_standings()
    group = get_invited(invitation)
    if not group.memberships.filter(user=user.pk).exists():
        _admit(user, group)
    return group


@transaction.atomic
def leave(user: Visitor, code: str) -> None:
    lock_standings()
    group = get_group(user, code)
    if group.owner_id == user.pk:
        raise Illegal("Hand the group over to another member first, or delete it.")
    _dismiss(group.memberships.get(user=user.pk))


@transaction.atomic
def remove_member(owner: Visitor, code: str, membership_id: int) -> None:
    """The invitation is replaced too, or the same link would let them straight back in."""
    group = _lock_own(owner, code)
    _dismiss(_other_member(group, membership_id))
    if group.invitation:
        group.invitation = new_invitation()
        group.save()


@transaction.atomic
def hand_over(owner: Visitor, code: str, membership_id: int) -> None:
    group = _lock_own(owner, code)
    group.owner_id = _other_member(group, membership_id).user_id
    group.save()


@transaction.atomic
def rename_group(owner: Visitor, code: str, name: str) -> None:
    group = _lock_own(owner, code)
    group.name = name
    group.save()


@transaction.atomic
def revoke_invitation(owner: Visitor, code: str, *, replace: bool) -> None:
    group = _lock_own(owner, code)
    group.invitation = new_invitation() if replace else None
    group.save()


@transaction.atomic
def delete_group(owner: Visitor, code: str) -> None:
    _lock_own(owner, code).delete()


def _lock_own(owner: Visitor, code: str) -> Group:
    lock_standings()
    group = get_group(owner, code)
    if group.owner_id != owner.pk:
        raise NotAllowed("Only the group's owner can do that.")
    return group


def _other_member(group: Group, membership_id: int) -> Membership:
    try:
        return group.memberships.exclude(user=group.owner_id).get(pk=membership_id)
    except Membership.DoesNotExist:
        raise NotFound("That player is not one of the group's other members.") from None


def _admit(user: Visitor, group: Group) -> None:
    assert user.pk
    if profile_of(user.pk).banned:
        raise NotAllowed("A banned player cannot start or join a group.")
    if groups_of(user).count() >= MAX_GROUPS:
        raise Illegal(f"You are in {MAX_GROUPS} groups, which is the most. Leave one first.")
    if group.memberships.count() >= MAX_MEMBERS:
        raise Illegal(f"This group is full: it has {MAX_MEMBERS} members.")
    Membership.objects.create(group=group, user_id=user.pk)
    recount([user.pk], group.first_day)


def _dismiss(membership: Membership) -> None:
    membership.delete()
    recount([membership.user_id], membership.group.first_day)
