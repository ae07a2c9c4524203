"""Bans, and the choice to stay off the public boards."""

from django.db.models import QuerySet

from accounts.models import Profile
from common.lookups import Lookup

_profile = Lookup(Profile, ["user"])


def profile_of(user_id: int) -> Profile:
    return _profile(user_id) or Profile(user_id=user_id)


def banned_user_ids() -> QuerySet[Profile, int]:
    """Fit for a subquery."""
    return Profile.objects.filter(banned=True).values_list("user", flat=True)
