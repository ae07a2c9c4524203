"""What the course says. tests/course/test_claims.py has the solver check its claims."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from game.rules import Move, Row, parse_line, parse_row

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise


@dataclass(frozen=True)
class Stretch:
    """Moves that the lesson shows, one at a time, and what they are for."""

    aim: StrPromise
    moves: tuple[Move, ...]


@dataclass(frozen=True)
class Drill:
    """A row to fold into one pile. The player chooses whatever moves the guide leaves open."""

    start: Row
    task: StrPromise
    praise: StrPromise
    guide: tuple[Stretch, ...] = ()

    @property
    def guided(self) -> tuple[Move, ...]:
        return tuple(move for stretch in self.guide for move in stretch.moves)


@dataclass(frozen=True)
class Lesson:
    slug: str
    title: StrPromise
    idea: StrPromise
    drills: tuple[Drill, ...]
    sweeper: str = ""


_ORDER = Lesson(
    "order",
    _("The order of two moves"),
    _(
        "When a pile leaves, the row closes up. A move over that pile shrinks from three places "
        "to two, and is gone. So make the long move first."
    ),
    (
        Drill(
            parse_row("2S AC 9S TS 9C"),
            _("The [TS] can move, and so can the [9C]. One of them has to go first. Which?"),
            _("The [9C] had to pass over the [TS]. Without the ten, it was only two away."),
        ),
        Drill(
            parse_row("4H 7S AS TH AD TS"),
            _("Moving the [AS] looks harmless. What would it do to the hearts?"),
            _("The short move could wait, and the long one could not."),
        ),
    ),
)

_TOP_CARD = Lesson(
    "top-card",
    _("Which card stays on top"),
    _(
        "A covered card is gone for good. Before you join two piles, ask whether the card "
        "underneath still has a job to do."
    ),
    (
        Drill(
            parse_row("KC TH KH 9H"),
            _("The hearts can be joined in two ways. Which heart does the [KC] need on top?"),
            _("The [KH] stayed on top until it had reached the other king."),
        ),
        Drill(
            parse_row("9D QC QD QS 4S"),
            _("Three queens, and each matches the others. Which one must not be covered yet?"),
            _("The [QD] had the [9D] to fetch. After that, it was safe to cover."),
        ),
    ),
)

_STRANDING = Lesson(
    "stranding",
    _("Leave no card behind"),
    _(
        "Look for lonely cards: those with only one match left in the row. Keep that match "
        "uncovered, and bring the two together."
    ),
    (
        Drill(
            parse_row("JC KD JH 8H KH"),
            _("Only the [JH] matches the [JC], and they are two apart. Find it a way there."),
            _("The [KH] made a stepping stone, and the [JH] walked over it to the [JC]."),
        ),
        Drill(
            parse_row("QC 5H 4C AD KC KH KD"),
            _("The [5H] and the [AD] have one match each. Look after both."),
            _("Each lonely card met its king before that king was covered."),
        ),
    ),
)

_LAST_PILE = Lesson(
    "last-pile",
    _("The last pile’s way home"),
    _(
        "Nothing can land on the last pile, so it has to get away by itself. Plan its first step "
        "before you tidy up the rest."
    ),
    (
        Drill(
            parse_row("7S 6H 6D 6S AD"),
            _("The [AD] can only ever land on the [6D]. Clear its way."),
            _("The [6S] moved out of the way, and left the diamonds side by side."),
        ),
        Drill(
            parse_row("5D AS 6C 6D 8S AD 8C"),
            _("The [8C] has no move yet. Give it one."),
            _("One move brought the [6C] within three places, and the last pile was on its way."),
        ),
    ),
)

_SWEEPERS = Lesson(
    "sweepers",
    _("Follow the clue"),
    _(
        "A Classic deal’s clue names four cards. Leave them uncovered: each can collect its own "
        "suit, and at the finish they all match each other."
    ),
    (
        Drill(
            parse_row("JD TS 5H 7H 7S 7D"),
            _("The clue: keep the sevens. Joining them is tempting, but each has work to do."),
            _("Each seven collected the one card that nothing else could match."),
        ),
        Drill(
            parse_row("5C KH 2S 7C 8D 7D 7S 7H"),
            _("Four sevens and four suits. Cover no seven until it has collected its suit."),
            _("That is how a whole game can end: collect the suits, and join the sevens."),
        ),
    ),
    sweeper="7",
)

_WHOLE_GAME = Lesson(
    "whole-game",
    _("A whole Classic win"),
    _(
        "Read the clue first. Keep matches open early on, then get rid of a suit at a "
        "time, and slow down for the last twenty piles."
    ),
    (
        Drill(
            parse_row(
                """JC 2C 6C AC JH TC 2H 9C AD AH 5H 4D 4S 4C KD 3H 9D QC KH TH JS TS 8C 3D KS 6H
                AS 2S TD 5S 3S QD 5D 4H QS 9S 2D JD 3C KC QH 6S 7C 8D 6D 7D 7S 8S 8H 9H 5C 7H"""
            ),
            _("Twelve piles, and all four sevens are still on top. The finish is yours."),
            _("All 52 cards in one pile! That is a Classic win, and you know how it was done."),
            guide=(
                Stretch(
                    _(
                        "The clue says to keep the sevens. Leave them alone, "
                        "and keep the most matches open."
                    ),
                    parse_line(
                        """TC>6C 2H>JH 6D>6S KC>3C TS>JS KH>3H JD>2D 9S>QS 5D>QD JD>5D
                        JD>TD KH>KD 4C>4S 9C>TC 8H>8S 8H>8D 9H>8H 9H>QH 9H>4H 9S>9H"""
                    ),
                ),
                Stretch(
                    _(
                        "Now get rid of a suit. With fewer suits, more piles match. "
                        "Cover every spade but the [7S]."
                    ),
                    parse_line(
                        """3S>5S 9S>2S 6D>JD 3S>AS 3S>3D 9S>3S 8C>QC
                        KS>9S TS>TH KS>TS 6D>6H 6D>9D KC>KS KC>KH"""
                    ),
                ),
                Stretch(
                    _("The sevens start work, and stay on top. Cover all diamonds but the [7D]."),
                    parse_line("7D>6D 5C>8C 7C>KC 4C>4D 5C>4C AH>AD"),
                ),
            ),
        ),
    ),
    sweeper="7",
)

LESSONS = (_ORDER, _TOP_CARD, _STRANDING, _LAST_PILE, _SWEEPERS, _WHOLE_GAME)
