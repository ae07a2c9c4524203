from django import template
from django.contrib.humanize.templatetags.humanize import ordinal

from leaderboard.models import Decision, Flag
from leaderboard.profiles import standing_decisions

register = template.Library()


@register.filter
def clock(seconds: int) -> str:
    """Whole seconds, exactly as they are ranked: 4:07, or 1:04:07."""
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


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
