"""The tutorial's four short rows, and what to say at each position in them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from game.rules import Row, parse_row

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise


@dataclass(frozen=True)
class Lesson:
    title: StrPromise
    start: Row
    prompts: tuple[StrPromise, ...]
    """One for each move. The lesson is over when that many are made."""
    praise: StrPromise

    def is_over(self, row: Row) -> bool:
        return len(self.start) - len(row) >= len(self.prompts)

    def advice(self, row: Row) -> str:
        if self.is_over(row):
            return str(self.praise)
        if not row.legal_moves():
            return gettext(
                "No match is left, so you are stuck. Undo is free: go back and try another way."
            )
        return str(self.prompts[len(self.start) - len(row)])


LESSONS = (
    Lesson(
        _("One place"),
        parse_row("KC 4H 9H"),
        (
            _(
                "Piles move left, onto the same suit or rank. "
                "Put the 9 of hearts on the 4 of hearts."
            ),
        ),
        _("The card that you moved stays on top."),
    ),
    Lesson(
        _("Three places"),
        parse_row("7C KD 2S 7H"),
        (
            _(
                "A pile can also move three places, but never two. "
                "Put the 7 of hearts on the other 7."
            ),
        ),
        _("One place or three: those are the only moves."),
    ),
    Lesson(
        _("Close the gap"),
        parse_row("8C 3H JH KD 8S"),
        (
            _("The eights are four places apart: too far. Join the two hearts, and watch the row."),
            _("The gap closed, so the eights are three apart. Join them."),
        ),
        _("Every move gives piles new neighbours. That is the whole game."),
    ),
    Lesson(
        _("Fold it up"),
        parse_row("6H 6S QS QH"),
        (
            _("The goal is one pile. This time you choose the moves."),
            _("Three piles. Think about which card will end up on top."),
            _("One more move."),
        ),
        _("One pile! A real deal has 52 cards. Start with Relaxed, which is won at five piles."),
    ),
)
