from typing import Any

from django import template

from leaderboard.leagues.tables import wins_of

register = template.Library()


@register.inclusion_tag("leagues/_wins.html", takes_context=True)
def league_wins(context: template.Context, user_id: int) -> dict[str, Any]:
    return {"league_wins": wins_of(user_id, context["user"])}
