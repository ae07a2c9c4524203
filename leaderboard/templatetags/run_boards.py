from django import template

from game.runs.models import Run
from leaderboard.runs.listing import RunBoard
from leaderboard.runs.own import OwnRank, own_rank

register = template.Library()


@register.filter
def rank_of_the_day(run: Run) -> OwnRank | None:
    """That of its player's best Run on its day."""
    return own_rank(RunBoard("day", run.day), run.player)
