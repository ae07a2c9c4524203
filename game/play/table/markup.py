"""The row and the move list as a page first shows them. The script draws every later position."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from game.play.table.words import cards, script_words
from game.play.templatetags.cards import card_html
from game.rules import SLIDE, Card, Move, Row

# A target, and whether the move onto it is a slide.
Jump = tuple[Card, bool]


def piles_html(
    row: Row, *, playable: bool = True, picked: Card | None = None, hinted: Move | None = None
) -> SafeString:
    """Each pile as a button that lists its legal targets.

    Without a script, pressing a pile picks it, and the next page turns its targets into moves.
    """
    marks, language = _marks(row, picked if playable else None, hinted), get_language()
    return _join(
        _pile_html(
            top,
            row.sizes[place],
            _jumps(row, place) if playable else (),
            marks.get(top, ""),
            picked if marks.get(top) == "target" else None,
            language,
        )
        for place, top in enumerate(row.tops)
    )


def moves_html(line: Iterable[Move], cursor: int, *, playable: bool) -> SafeString:
    language = get_language()
    return _join(
        _step_html(number, move, number == cursor, playable, language)
        for number, move in enumerate([None, *line])
    )


def _join(items: Iterable[SafeString]) -> SafeString:
    return SafeString("".join(items))


def _marks(row: Row, picked: Card | None, hinted: Move | None) -> Mapping[Card, str]:
    if hinted:
        return {hinted.source: "hint-source", hinted.target: "hint-target"}
    if picked and picked in row.tops:
        moves = row.moves_from(row.place(picked))
        return {picked: "selected"} | {move.target: "target" for move in moves}
    return {}


def _jumps(row: Row, place: int) -> tuple[Jump, ...]:
    moves = row.moves_from(place)
    return tuple([(move.target, move.target == row.tops[place - SLIDE]) for move in moves])


@lru_cache(maxsize=16_384)
def _pile_html(
    top: Card, size: int, jumps: tuple[Jump, ...], mark: str, source: Card | None, language: str
) -> SafeString:
    said = [top.name, cards(size) % {"count": size}] if size > 1 else [top.name]
    said += [
        script_words()["slides" if slides else "leaps"] % {"target": onto.name}
        for onto, slides in jumps
    ]
    return format_html(
        '<li id="pile-{top}"><button class="pile {look}" name="{name}" value="{value}" '
        'data-top="{top}" data-targets="{targets}" aria-label="{said}">'
        '<span class="card rank-{rank} suit-{suit}"></span>{count}</button></li>',
        top=str(top),
        rank=top.rank,
        suit=top.suit,
        look=mark or ("stacked" if size > 1 else ""),
        name="move" if source else "pick",
        value=str(Move(source, top) if source else top),
        targets=" ".join(str(onto) for onto, _slides in jumps),
        said=_("Move onto %(target)s") % {"target": said[0]} if source else ", ".join(said),
        count=format_html('<span class="count">{}</span>', size) if size > 1 else "",
    )


@lru_cache(maxsize=16_384)
def _step_html(
    number: int, move: Move | None, is_current: bool, playable: bool, language: str
) -> SafeString:
    words, label = script_words(), escape(script_words()["deal"])
    if move:
        pictures = {name: card_html(card, True) for name, card in move._asdict().items()}
        label = format_html("<b>{}</b> {}", number, SafeString(escape(words["onto"]) % pictures))
    return format_html(
        '<li data-move="{}"><button form="play" name="jump" value="{}"{}{}>{}</button></li>',
        str(move or ""),
        number,
        SafeString(' aria-current="step"' if is_current else ""),
        "" if playable else " disabled",
        label,
    )
