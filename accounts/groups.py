"""Private groups. To anyone but a member, a group looks like one that does not exist."""

from datetime import date
from typing import NamedTuple

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.locks import lock_accounts, lock_groups
from accounts.models import Group, Membership, new_invitation
from accounts.profiles import profile_of
from accounts.signals import member_joined, member_leaving
from common.lookups import Query
from common.refusals import Illegal, NotAllowed, NotFound

MAX_MEMBERS = 200
MAX_GROUPS = 20

Visitor = AbstractBaseUser | AnonymousUser
_membership = Query(lambda user: Membership.objects.filter(user=user).values_list("pk")[:1])


class Member(NamedTuple):
    membership_id: int
    user_id: int
    name: str
    joined_on: date
    is_banned: bool | None
    is_simulated: bool | None


def groups_of(user: Visitor) -> QuerySet[Group]:
    if not user.is_authenticated:
        return Group.objects.none()
    return Group.objects.filter(memberships__user=user.pk).order_by("name", "pk")


def is_in_a_group(user_id: int) -> bool:
    """Whether the account is in any group. Boards ask every few seconds, so it is prebuilt."""
    return bool(_membership(user_id))


def get_group(user: Visitor, code: str) -> Group:
    """The only way to a group by its code, which may be any text that a visitor sent."""
    for group in groups_of(user):
        if group.code == code:
            return group
    raise NotFound(_("There is no such group of yours."))


def get_invited(invitation: str) -> Group:
    try:
        return Group.objects.get(invitation=invitation)
    except Group.DoesNotExist:
        raise _no_invitation() from None


def members_of(group: Group) -> QuerySet[Membership]:
    return group.memberships.select_related("user__profile").order_by("pk")


def member_rows(group: Group) -> list[Member]:
    """The members as tuples, which are far quicker to make than hundreds of model instances."""
    columns = ["pk", "user", "user__username", "joined_on"]
    columns += ["user__profile__banned", "user__profile__simulated"]
    return [Member(*row) for row in members_of(group).values_list(*columns)]


def owner_of(group: Group) -> int | None:
    """The id of whoever manages the group: the oldest member, while its owner is banned."""
    return _heir(group) if profile_of(group.owner_id).banned else group.owner_id


def get_own_group(owner: Visitor, code: str) -> Group:
    group = get_group(owner, code)
    if owner_of(group) != owner.pk:
        if group.owner_id == owner.pk:
            raise NotAllowed(_("A banned player cannot manage a group."))
        raise NotAllowed(_("Only the group's owner can do that."))
    return group


def get_other_member(group: Group, membership_id: int) -> Membership:
    try:
        return members_of(group).exclude(user=owner_of(group)).get(pk=membership_id)
    except Membership.DoesNotExist:
        raise NotFound(_("That player is not one of the group's other members.")) from None


def get_successor(group: Group, membership_id: int) -> Membership:
    member = get_other_member(group, membership_id)
    if profile_of(member.user_id).banned:
        raise Illegal(_("A banned player cannot be handed a group."))
    return member


@transaction.atomic
def create_group(user: Visitor, name: str) -> Group:
    assert user.pk
    lock_accounts(user.pk)
    group = Group.objects.create(name=name, owner_id=user.pk)
    _admit(user, group)
    return group


@transaction.atomic
def join(user: Visitor, invitation: str) -> Group:
    assert user.pk
    lock_accounts(user.pk)
    group = get_invited(invitation)
    if group.memberships.filter(user=user.pk).exists():
        return group
    _admit(user, group)
    # The lock comes last, so that a crowd takes turns only at counting heads.
    if not lock_groups(Group.objects.filter(pk=group.pk, invitation=invitation), to_join=True):
        raise _no_invitation()
    if group.memberships.count() > MAX_MEMBERS:
        raise Illegal(_("This group is full: it has %(most)d members.") % {"most": MAX_MEMBERS})
    return group


@transaction.atomic
def leave(user: Visitor, code: str) -> None:
    _lock(user, code)
    group = get_group(user, code)
    if owner_of(group) == user.pk:
        raise Illegal(_("Hand the group over to another member first, or delete it."))
    _dismiss(group, group.memberships.get(user=user.pk))


@transaction.atomic
def remove_member(owner: Visitor, code: str, membership_id: int) -> None:
    """The invitation is replaced too, or the same link would let them straight back in."""
    group = lock_own_group(owner, code)
    _dismiss(group, get_other_member(group, membership_id))
    if group.invitation:
        group.invitation = new_invitation()
        group.save()


@transaction.atomic
def hand_over(owner: Visitor, code: str, membership_id: int) -> None:
    group = lock_own_group(owner, code)
    group.owner_id = get_successor(group, membership_id).user_id
    group.save()


def pass_on_groups(user: AbstractBaseUser) -> None:
    """Hand over a departing account's groups. All are locked, so none can fall to it now."""
    for group in lock_groups(groups_of(user)):
        if group.owner_id == user.pk:
            _pass_on(group)


@transaction.atomic
def rename_group(owner: Visitor, code: str, name: str) -> None:
    group = lock_own_group(owner, code)
    group.name = name
    group.save()


@transaction.atomic
def revoke_invitation(owner: Visitor, code: str, *, replace: bool) -> None:
    group = lock_own_group(owner, code)
    group.invitation = new_invitation() if replace else None
    group.save()


@transaction.atomic
def delete_group(owner: Visitor, code: str) -> None:
    lock_own_group(owner, code).delete()


def _lock(user: Visitor, code: str) -> None:
    """Read the group afterwards: its members and its owner may have changed during the wait."""
    lock_groups(Group.objects.filter(pk=get_group(user, code).pk))


def lock_own_group(owner: Visitor, code: str) -> Group:
    _lock(owner, code)
    return get_own_group(owner, code)


def _no_invitation() -> NotFound:
    return NotFound(_("This invitation is no longer valid. Ask for a new link."))


def _admit(user: Visitor, group: Group) -> None:
    assert user.pk
    if profile_of(user.pk).banned:
        raise NotAllowed(_("A banned player cannot start or join a group."))
    if groups_of(user).count() >= MAX_GROUPS:
        too_many = _("You are in %(most)d groups, which is the most. Leave one first.")
        raise Illegal(too_many % {"most": MAX_GROUPS})
    membership = Membership.objects.create(group=group, user_id=user.pk)
    member_joined.send(Group, membership=membership)


def _dismiss(group: Group, membership: Membership) -> None:
    member_leaving.send(Group, membership=membership)
    membership.delete()
    if membership.user_id == group.owner_id:
        _pass_on(group)


def _pass_on(group: Group) -> None:
    if heir := _heir(group):
        group.owner_id = heir
        group.save()
    else:
        group.delete()


def _heir(group: Group) -> int | None:
    others = members_of(group).exclude(user=group.owner_id).exclude(user__profile__banned=True)
    return others.values_list("user", flat=True).first()
