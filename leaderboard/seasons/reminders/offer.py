"""The one offer of a reminder, in the ending of a second day's game."""

from game.deals.models import Daily
from game.play.models import Player
from leaderboard.boards.listing import daily_results

_OFFERED_WITH = "reminder_offered_with"


def claim_offer(player: Player, daily: Daily) -> bool:
    """Whether this daily's ending has the offer. It keeps it when it is drawn again."""
    if _OFFERED_WITH not in player.preferences:
        other_days = daily_results().filter(player=player).exclude(contest__daily__date=daily.date)
        if not other_days.exists():
            return False
        player.preferences[_OFFERED_WITH] = daily.pk
        player.save(update_fields=["preferences"])
    return player.preferences[_OFFERED_WITH] == daily.pk and not player.subscriptions.exists()
