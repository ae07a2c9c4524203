from collections.abc import Iterable

from leaderboard.groups.models import Group
from leaderboard.profiles.models import Profile


class GroupsAndBans:
    """The answers to game.races.community."""

    def groups_of(self, user_id: int) -> dict[str, str]:
        groups = Group.objects.filter(memberships__user=user_id).order_by("name", "pk")
        return dict(groups.values_list("code", "name"))

    def banned(self) -> Iterable[int]:
        return Profile.objects.filter(banned=True).values_list("user", flat=True)

    def is_banned(self, user_id: int) -> bool:
        return Profile.objects.filter(user=user_id, banned=True).exists()

    def is_hidden(self, user_id: int) -> bool:
        return Profile.objects.filter(user=user_id, hidden=True).exists()
