"""Times, for any page."""

from datetime import datetime

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

register = template.Library()


@register.filter
def local_time(moment: datetime) -> SafeString:
    """The moment in UTC. The site's script rewrites it in the reader's own zone."""
    return SafeString(render_to_string("site/_time.html", {"moment": moment}).strip())
