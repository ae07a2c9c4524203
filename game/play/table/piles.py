"""The piles as table/_piles.html first shows them. The script draws every later position."""

from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from game.play.table.words import cards, script_words
from game.rules import SLIDE, Card, Move, Row


class PileButton(NamedTuple):
    """Without a script, pressing a pile picks it, and the next page makes moves of its targets."""

    top: str
    rank: str
    suit: str
    size: int
    mark: str
    move: str
    """The move that pressing it makes. Where there is none, pressing picks it."""
    targets: str
    label: str
    is_sweeper: bool


def pile_buttons(
    row: Row, *, playable: bool, picked: Card | None, hinted: Move | None, sweeper: str
) -> tuple[PileButton, ...]:
    return _pile_buttons(row, playable, picked, hinted, sweeper, get_language())


# Every visitor to a daily begins with the same row.
@lru_cache(maxsize=64)
def _pile_buttons(
    row: Row, playable: bool, picked: Card | None, hinted: Move | None, sweeper: str, language: str
) -> tuple[PileButton, ...]:
    marks, buttons = _marks(row, picked if playable else None, hinted), []
    for place, (top, size) in enumerate(zip(row.tops, row.sizes, strict=True)):
        mark = marks.get(top, "")
        targets = [move.target for move in row.moves_from(place)] if playable else []
        if picked and mark == "target":
            move, label = str(Move(picked, top)), _("Move onto %(target)s") % {"target": top.name}
        else:
            move, label = "", _describe(row, place, targets)
        listed = " ".join(map(str, targets))
        face = (str(top), top.rank, top.suit)
        buttons.append(PileButton(*face, size, mark, move, listed, label, top.rank == sweeper))
    return tuple(buttons)


def _marks(row: Row, picked: Card | None, hinted: Move | None) -> dict[Card, str]:
    if hinted:
        return {hinted.source: "hint-source", hinted.target: "hint-target"}
    if picked and picked in row.tops:
        moves = row.moves_from(row.place(picked))
        return {picked: "selected"} | {move.target: "target" for move in moves}
    return {}


def _describe(row: Row, place: int, targets: list[Card]) -> str:
    said, size = [row.tops[place].name], row.sizes[place]
    if size > 1:
        said.append(cards(size) % {"count": size})
    for onto in targets:
        phrase = script_words()["slides" if onto == row.tops[place - SLIDE] else "leaps"]
        said.append(phrase % {"target": onto.name})
    return ", ".join(said)
