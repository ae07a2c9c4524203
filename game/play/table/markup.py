"""The row and the move list. Every move's reply holds both, so their items are cached."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from django.utils.html import format_html
from django.utils.safestring import SafeString

from game.play.templatetags.cards import card_html
from game.rules import SLIDE, Card, Move, Row, double_tap_move

# A target, and whether the move onto it is a slide.
Jump = tuple[Card, bool]


def piles_html(
    row: Row,
    *,
    playable: bool = True,
    best_jump: bool = False,
    picked: Card | None = None,
    hinted: Move | None = None,
) -> SafeString:
    """Each pile as a button that lists its legal targets, a double-tap's choice first.

    Without a script, pressing a pile picks it, and the next page turns its targets into moves.
    """
    marks = _marks(row, picked if playable else None, hinted)
    return _join(
        _pile_html(
            top,
            row.sizes[place],
            _jumps(row, place, best_jump) if playable else (),
            marks.get(top, ""),
            picked if marks.get(top) == "target" else None,
        )
        for place, top in enumerate(row.tops)
    )


def moves_html(line: Iterable[Move], cursor: int) -> SafeString:
    return _join(
        _step_html(number, move, number == cursor) for number, move in enumerate([None, *line])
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


def _jumps(row: Row, place: int, best_jump: bool) -> tuple[Jump, ...]:
    moves = row.moves_from(place)
    if len(moves) > 1 and double_tap_move(row, place, best_jump=best_jump) != moves[0]:
        moves.reverse()
    return tuple([(move.target, move.target == row.tops[place - SLIDE]) for move in moves])


@lru_cache(maxsize=16_384)
def _pile_html(
    top: Card, size: int, jumps: tuple[Jump, ...], mark: str, source: Card | None
) -> SafeString:
    said = [top.name, f"{size} cards"] if size > 1 else [top.name]
    said += [f"{'slides' if slides else 'leaps'} onto {onto.name}" for onto, slides in jumps]
    return format_html(
        '<li id="pile-{top}"><button class="pile {mark}" name="{name}" value="{value}" '
        'data-top="{top}" data-targets="{targets}" aria-label="{said}">'
        '<span class="card rank-{rank} suit-{suit}"></span>{count}</button></li>',
        top=str(top),
        rank=top.rank,
        suit=top.suit,
        mark=mark,
        name="move" if source else "pick",
        value=str(Move(source, top) if source else top),
        targets=" ".join(str(onto) for onto, _ in jumps),
        said=f"Move onto {top.name}" if source else ", ".join(said),
        count=format_html('<span class="count">{}</span>', size) if size > 1 else "",
    )


@lru_cache(maxsize=16_384)
def _step_html(number: int, move: Move | None, is_current: bool) -> SafeString:
    return format_html(
        '<li><button form="play" name="jump" value="{}"{}>{}</button></li>',
        number,
        SafeString(' aria-current="step"' if is_current else ""),
        format_html(
            "<b>{}</b> {} onto {}",
            number,
            card_html(move.source, True),
            card_html(move.target, True),
        )
        if move
        else "The deal",
    )
