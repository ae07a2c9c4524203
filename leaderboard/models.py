"""Each model lives beside its code. Django finds them here."""

from leaderboard.boards import models as boards
from leaderboard.chat import models as chat
from leaderboard.leagues import models as leagues
from leaderboard.moderation import models as moderation
from leaderboard.seasons import models as seasons

__all__ = ["boards", "chat", "leagues", "moderation", "seasons"]
