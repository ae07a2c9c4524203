"""The addresses that a page's head gives to chat apps and feed readers."""

from django import template
from django.urls import reverse

from accordion_site.publishing.languages import language_query
from accordion_site.publishing.previews import picture_url

register = template.Library()

register.filter(picture_url)


@register.simple_tag
def feed_url() -> str:
    return reverse("feed", query=language_query())
