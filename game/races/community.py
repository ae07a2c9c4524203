"""What races need to know of groups and bans, which belong to a package above this one."""

from collections.abc import Iterable
from typing import Protocol

from django.utils.translation import gettext as _

from common.refusals import NotAllowed
from game.play.models import Player


class Community(Protocol):
    def groups_of(self, user_id: int) -> dict[str, str]:
        """The names of an account's groups, by their codes."""

    def banned(self) -> Iterable[int]:
        """The ids of banned accounts, fit for a subquery."""

    def is_banned(self, user_id: int) -> bool: ...

    def is_hidden(self, user_id: int) -> bool:
        """It chose not to be named in public."""


_registered: list[Community] = []


def register_community(answers: Community) -> None:
    _registered[:] = [answers]


def community() -> Community:
    return _registered[0]


def groups_of(user_id: int | None) -> dict[str, str]:
    return community().groups_of(user_id) if user_id else {}


def require_member(user_id: int | None, group: str) -> None:
    if group and group not in groups_of(user_id):
        raise NotAllowed(_("This is only for the members of a group. Sign in as one of them."))


def require_welcome(player: Player, group: str = "") -> None:
    require_member(player.user_id, group)
    if player.user_id and community().is_banned(player.user_id):
        raise NotAllowed(_("This account is banned from the boards, and so from playing together."))
