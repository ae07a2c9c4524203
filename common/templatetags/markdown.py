"""The Markdown that staff write, as HTML and as plain text."""

import html

from django import template
from django.utils.html import strip_tags

from common import markdown

register = template.Library()

register.filter("markdown", markdown.render_page)
register.filter("markdown_line", markdown.render_line)


@register.filter
def as_text(markup: str) -> str:
    """The words of some HTML on one line, to be escaped again wherever they are put."""
    return " ".join(html.unescape(strip_tags(markup)).split())
