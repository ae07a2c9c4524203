from django import template
from django.contrib.humanize.templatetags.humanize import ordinal

from game.play.figures import duration
from leaderboard.models import Decision, Flag
from leaderboard.profiles import standing_decisions

register = template.Library()
register.filter("clock", duration)


@register.filter
def nth(rank: int) -> str:
    """1,234th."""
    return f"{rank:,}{str(ordinal(rank))[-2:]}"


@register.filter
def moderators_note(flag: Flag) -> str:
    assert flag.result.user_id
    voidings = standing_decisions(flag.result.user_id).filter(
        kind=Decision.Kind.VOID, result=flag.result
    )
    return voidings.values_list("note", flat=True).first() or ""
