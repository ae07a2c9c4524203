"""Ratings on any page that links css/ratings.css."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from game.ratings.history import rating_history
from game.ratings.models import Rating, RatingChange

register = template.Library()


@register.simple_tag
def rating_points(rating: Rating) -> SafeString:
    """The number, with a question mark while it is provisional."""
    if not rating.is_provisional:
        return format_html("{}", rating.points)
    return format_html(
        '{0}<span class="provisional" role="img" aria-label="{1}" title="{1}">?</span>',
        rating.points,
        _("provisional"),
    )


@register.simple_tag
def rating_gain(change: RatingChange) -> SafeString:
    tone, sign = ("error", "\N{MINUS SIGN}") if change.gain < 0 else ("success", "+")
    return format_html('<span class="badge gain {}">{}{}</span>', tone, sign, abs(change.gain))


@register.inclusion_tag("ratings/_chart.html")
def rating_chart(rating: Rating, latest: int | None = None) -> dict[str, object]:
    label = _("A chart of the rating, which is now %(points)s") % {"points": rating.points}
    chart, first_day, last_day = rating_history(rating, latest) or (None, None, None)
    return {"chart": chart, "first_day": first_day, "last_day": last_day, "label": label}
