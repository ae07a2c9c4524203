"""The icons of static/img/icons.svg."""

from functools import cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return SafeString(render_to_string("site/_icon.html", {"name": name}).strip())
