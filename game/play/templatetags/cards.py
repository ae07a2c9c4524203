"""Cards, rows and icons for any page."""

from functools import cache

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.http import urlencode
from django.utils.safestring import SafeString
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from game.rules import Card, Move, Pile, Row, parse_card

register = template.Library()


@register.simple_tag(name="card")
def card_html(card: Card | str, inline: bool = False) -> SafeString:
    """One card, or with `inline` a small one that fits in a sentence."""
    return _card_html(card, inline, get_language())


@cache
def _card_html(card: Card | str, inline: bool, language: str) -> SafeString:
    card = parse_card(str(card))
    return format_html(
        '<span class="card rank-{} suit-{}{}" role="img" aria-label="{}"></span>',
        card.rank,
        card.suit,
        " inline" if inline else "",
        card.name,
    )


@register.simple_tag(name="row")
def row_html(row: Row, move: Move | None = None) -> SafeString:
    """A read-only row that wraps, with the source and target of `move` marked."""
    marks = {move.source: "source", move.target: "target"} if move else {}
    language = get_language()
    piles = ((_pile_html(pile, marks.get(pile.top, ""), language),) for pile in row.piles)
    return format_html('<ol class="row">{}</ol>', format_html_join("", "{}", piles))


@cache
def _pile_html(pile: Pile, mark: str, language: str) -> SafeString:
    count = '<span class="count">{size}<span class="visually-hidden"> {cards}</span></span>'
    said = '<span class="visually-hidden">, {part}</span>'
    return format_html(
        '<li class="{classes}">{card}'
        + (count if pile.size > 1 else "")
        + (said if mark else "")
        + "</li>",
        classes=" ".join(filter(None, ["pile", "stacked" if pile.size > 1 else "", mark])),
        part=_("the move’s source") if mark == "source" else _("the move’s target"),
        # Translators: Read out after the number on a pile.
        cards=ngettext("card", "cards", pile.size),
        card=card_html(pile.top),
        size=pile.size,
    )


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("img/icons.svg"),
        name,
    )


@register.simple_tag(takes_context=True)
def nav_link(
    context: template.Context,
    url_name: str,
    text: str,
    icon_name: str = "",
    come_back: bool = False,
) -> str:
    """A link that knows whether it is the page's `route`, and with `come_back` returns there."""
    url, here = reverse(url_name), url_name == context.get("route")
    path = getattr(context.get("request"), "path", "")
    if come_back and path not in ("", "/") and not path.startswith("/accounts/"):
        url += "?" + urlencode({"next": path})
    return format_html(
        '<a href="{}"{}>{}<span class="name">{}</span></a>',
        url,
        SafeString(' aria-current="page"' if here else ""),
        icon(icon_name) if icon_name else "",
        text,
    )
