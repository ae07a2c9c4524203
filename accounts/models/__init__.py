from accounts.models.groups import Group, Membership, new_invitation
from accounts.models.profiles import Profile
from accounts.models.users import NAME_HELD, FormerName, User, UserManager

__all__ = [
    "NAME_HELD",
    "FormerName",
    "Group",
    "Membership",
    "Profile",
    "User",
    "UserManager",
    "new_invitation",
]
