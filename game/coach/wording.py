"""The coach's sentences. Each names its cards like `[9D]`, to be drawn or spoken."""

import re
from collections.abc import Iterable

from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.coach.reasons import Cause, Reason
from game.play.templatetags.cards import card_html
from game.rules import Card, Move, parse_card

CARD = re.compile(r"\[([2-9TJQKA][CDHS])\]")
# A browser would break the line between a drawn card and the stop that follows it.
_BEFORE_A_STOP = re.compile(r"\[..\][.,:?!]")


def drawn(sentence: str) -> SafeString:
    html = _BEFORE_A_STOP.sub(r'<span class="unbroken">\g<0></span>', escape(sentence))
    return SafeString(CARD.sub(lambda found: card_html(found[1], True), html))


def spoken(sentence: str) -> str:
    return CARD.sub(lambda found: parse_card(found[1]).name, sentence)


def cards_of(move: Move) -> dict[str, str]:
    """For a sentence with `%(source)s` and `%(target)s`."""
    return {"source": _named([move.source]), "target": _named([move.target])}


def say_loss(move: Move, reason: Reason | None) -> str:
    loss = _("%(source)s onto %(target)s loses the win.") % cards_of(move)
    return f"{loss} {say_reason(reason)}" if reason else loss


def say_reason(reason: Reason) -> str:
    """It follows a mention of the move that led to the row."""
    moves = reason.moves or 0
    sentence = {
        Cause.STUCK: _("After that, no move is left."),
        Cause.NO_MATCH: _("After that, nothing can ever match the %(card)s."),
        Cause.CUT_OFF: _("After that, %(cards)s match only each other, so they stay apart."),
        Cause.ONE_LINK: _(
            "After that, only the %(card)s links %(others)s to the rest. "
            "The first card never moves, so it cannot serve both."
        ),
        Cause.STRANDED: _("After that, the %(card)s can never move or be covered."),
        Cause.LAST_PILE: _(
            "After that, the last pile has no way home: the %(card)s can never join the first pile."
        ),
        Cause.NO_WAY_HOME: _(
            "After that, the %(card)s can never join the first pile, on top or covered."
        ),
        Cause.NOT_BOTH: _(
            "After that, the %(card)s or the %(others)s can join the first pile, but never both."
        ),
        Cause.DEAD_END: ngettext(
            "After that, you are stuck in %(moves)d move, whatever you play.",
            "After that, you are stuck within %(moves)d moves, whatever you play.",
            moves,
        ),
    }[reason.cause]
    return sentence % {
        "card": _named(reason.cards[:1]),
        "cards": _named(reason.cards),
        "others": _named(reason.cards[1:]),
        "moves": moves,
    }


def _named(cards: Iterable[Card]) -> str:
    return " ".join(f"[{card}]" for card in cards)
