"""Each model lives beside its code. Django finds them here."""

from leaderboard.groups import models as groups
from leaderboard.moderation import models as moderation
from leaderboard.profiles import models as profiles
from leaderboard.seasons import models as seasons

__all__ = ["groups", "moderation", "profiles", "seasons"]
