from typing import Any

from django import template
from django.db.models import Count, F, Q

from accounts.models import Group
from game.races.models import Challenge, Race, Racer
from game.races.names import listed
from game.races.weeklies import coming_events, manages

RECENT = 5

register = template.Library()


@register.inclusion_tag("races/_group.html", takes_context=True)
def group_races(context: template.Context, group: Group) -> dict[str, Any]:
    """A group's events, its latest races and challenges, and its members' race wins."""
    races = Race.objects.filter(Q(starts_at=None) | Q(is_settled=True), group=group)
    challenges = Challenge.objects.filter(Q(weekly=None) | Q(is_settled=True), group=group)
    winners = Racer.objects.filter(
        race__group=group, place=1, player__user__memberships__group=group
    )
    wins = listed(winners).values(winner=F("player__user__username")).annotate(count=Count("pk"))
    return {
        "group": group,
        "recent_races": [
            (race, None) for race in races.select_related("current").order_by("-pk")[:RECENT]
        ],
        "recent_challenges": challenges.select_related("deal").order_by("-pk")[:RECENT],
        **coming_events(group),
        "may_stop": "user" in context and manages(context["user"], group),
        "wins": wins.order_by("-count", "winner")[:RECENT],
    }
