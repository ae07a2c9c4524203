"""Addresses and times, for any page."""

from datetime import datetime

from django import template
from django.conf import settings
from django.utils import dateformat
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from game.deals.days import next_daily_at
from game.play.carry_over import why_set_aside
from game.play.table.words import chip_labels, script_words

register = template.Library()

register.simple_tag(chip_labels)
register.simple_tag(next_daily_at)
register.simple_tag(script_words)
register.filter(why_set_aside)


@register.filter
def public_url(path: str) -> str:
    return f"{settings.PUBLIC_URL}{path}"


@register.filter
def local_time(moment: datetime) -> SafeString:
    """Written in UTC. The site's script rewrites it in the reader's own zone."""
    return format_html(
        '<time datetime="{}" data-local>{} UTC</time>',
        moment.isoformat(),
        dateformat.format(moment, _("l H:i")),
    )
