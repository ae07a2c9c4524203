"""Cards and read-only rows, for any page. A replay has thousands, so each is rendered once."""

from functools import cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from game.rules import Card, Move, Pile, Row, parse_card

register = template.Library()


@register.simple_tag(name="card")
def card_html(card: Card | str, inline: bool = False) -> SafeString:
    """One card, or with `inline` a small one that fits in a sentence."""
    return _card_html(card, inline, get_language())


@cache
def _card_html(card: Card | str, inline: bool, language: str) -> SafeString:
    context = {"card": parse_card(str(card)), "inline": inline}
    return SafeString(render_to_string("cards/_card.html", context).strip())


@register.inclusion_tag("cards/_row.html")
def row(row: Row, move: Move | None = None) -> dict[str, object]:
    """A read-only row that wraps, with the source and target of `move` marked."""
    marks = {move.source: "source", move.target: "target"} if move else {}
    language = get_language()
    return {"piles": [_pile_html(pile, marks.get(pile.top, ""), language) for pile in row.piles]}


@cache
def _pile_html(pile: Pile, mark: str, language: str) -> SafeString:
    return SafeString(render_to_string("cards/_pile.html", {"pile": pile, "mark": mark}).strip())
