"""The staff's Markdown. HTML in it stays text, and markdown-it refuses links that run script."""

from functools import lru_cache

from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

# No pictures, since the site loads nothing from any other.
_parser = MarkdownIt("commonmark", {"html": False}).disable("image")


@lru_cache(maxsize=8)
def render_page(text: str) -> SafeString:
    """Its highest headings become h2, under the page's own h1."""
    tokens = _parser.parse(text)
    headings = [token for token in tokens if token.type in {"heading_open", "heading_close"}]
    highest = min((int(token.tag[1]) for token in headings), default=2)
    for token in headings:
        token.tag = f"h{min(int(token.tag[1]) - highest + 2, 6)}"
    return SafeString(_parser.renderer.render(tokens, _parser.options, {}))


@lru_cache(maxsize=128)
def render_line(text: str) -> SafeString:
    return SafeString(_parser.renderInline(text))
