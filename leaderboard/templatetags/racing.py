from typing import Any

from django import template
from django.db.models import Count, F

from accounts.models import Group
from game.races.models import Challenge, Race, Racer
from game.races.names import listed

RECENT = 5

register = template.Library()


@register.inclusion_tag("races/_group.html")
def group_races(group: Group) -> dict[str, Any]:
    """A group's latest races and challenges, its members' race wins, and a way to start one."""
    races = Race.objects.filter(group=group).select_related("current").order_by("-pk")
    challenges = Challenge.objects.filter(group=group).select_related("deal").order_by("-pk")
    winners = Racer.objects.filter(
        race__group=group, place=1, player__user__memberships__group=group
    )
    wins = listed(winners).values(winner=F("player__user__username")).annotate(count=Count("pk"))
    return {
        "group": group,
        "recent_races": [(race, None) for race in races[:RECENT]],
        "recent_challenges": challenges[:RECENT],
        "wins": wins.order_by("-count", "winner")[:RECENT],
    }
