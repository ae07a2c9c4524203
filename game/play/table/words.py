"""What the table says. The script has no words of its own: it gets them all from here."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from common.figures import piles
from game.play.kinds import kind_of
from game.play.models import Game
from game.rules import DECK, Status
from game.rules.cards import card_phrase, rank_names, suit_names


def standing(game: Game) -> str:
    """The standing result in a contest, or else the best position so far."""
    if game.result:
        return _("Best: %(figures)s") % {"figures": piles(game.result.piles)}
    if game.is_competing:
        return ""
    best = _("Best %(piles)s") % {"piles": piles(game.best_piles)} if game.best_piles else ""
    assisted = game.assisted and not game.is_won_unaided
    return " · ".join(filter(None, [best, _("With help") if assisted else _("Not ranked")]))


def usual_note(game: Game) -> str:
    """What is worth saying under the row while there is no news."""
    if game.status == Status.WON:
        return ""
    if note := kind_of(game).closed_note(game):
        return note
    if game.is_sealed and game.assisted:
        return _("You have had help with these cards, so what you do now is not ranked.")
    if game.status == Status.STUCK:
        return ""
    return ngettext(
        "Move a pile 1 or 3 places left, onto the same suit or rank. Get down to %(count)s pile.",
        "Move a pile 1 or 3 places left, onto the same suit or rank. Get down to %(count)s piles.",
        game.level.goal,
    ) % {"count": game.level.goal}


def clue_lines() -> dict[str, str]:
    """By rank. Each is a whole phrase, because its article depends on the rank's gender."""
    return _clue_lines(get_language())


@lru_cache
def _clue_lines(language: str) -> dict[str, str]:
    return {
        "A": _("Keep the Aces"),
        "2": _("Keep the Twos"),
        "3": _("Keep the Threes"),
        "4": _("Keep the Fours"),
        "5": _("Keep the Fives"),
        "6": _("Keep the Sixes"),
        "7": _("Keep the Sevens"),
        "8": _("Keep the Eights"),
        "9": _("Keep the Nines"),
        "T": _("Keep the Tens"),
        "J": _("Keep the Jacks"),
        "Q": _("Keep the Queens"),
        "K": _("Keep the Kings"),
    }


def suit_labels() -> dict[str, str]:
    return {suit: _("Highlight: %(name)s") % {"name": name} for suit, name in suit_names().items()}


def script_words() -> dict[str, Any]:
    return _script_words(get_language())


@lru_cache
def _script_words(language: str) -> dict[str, Any]:
    return {
        "ranks": rank_names(),
        "suits": suit_names(),
        "card": card_phrase(),
        "piles": _by_count(_piles),
        "cards": _by_count(cards),
        "slides": _("moves one place onto %(target)s"),
        "leaps": _("moves three places onto %(target)s"),
        "sweeper": _("keep it on top"),
        "tried": _("already tried"),
        "triedHere": _("You have tried the crossed-out cards from here. Try another move."),
        "highlighted": _("highlighted"),
        "pickedUp": _("Picked up %(pile)s."),
        "putDown": _("Put down."),
        "placed": _("%(card)s at %(place)s"),
        "noneOnTop": _("None is on top."),
        "noneCanMove": _("No pile can move."),
        "deal": _("The deal"),
        "onto": _("%(source)s onto %(target)s"),
        "tookBack": _("Took back %(source)s"),
        "atDeal": _("Back at the deal"),
        "atMove": _("At move %(number)s"),
        "playing": _("%(deed)s. %(piles)s."),
        "stuck": _("%(deed)s. %(piles)s, and no moves left."),
        "won": _("%(deed)s. %(piles)s. You won."),
        "tooNear": _("The %(source)s is too near the start of the row for that."),
        "noMatch": _("The %(source)s and the %(target)s share neither suit nor rank."),
        "outOfReach": _("A pile moves only one or three places to its left."),
        "staysPut": _("The %(source)s matches no pile one or three places to its left."),
        "tooLate": _("Your last moves arrived too late to count."),
        "slow": _("The connection is slow. Your last moves are not saved yet; trying again…"),
        "dropped": _("The connection dropped. Your last moves are not saved yet; trying again…"),
        "siteAway": _(
            "The site is not answering. Your last moves are not saved yet; trying again…"
        ),
        "tooQuick": _(
            "That is too many moves, too quickly. Your last moves are not saved yet; trying again…"
        ),
        "noCookies": _("Your moves cannot be saved without cookies. Allow cookies for this site."),
        "notYours": _(
            "You have signed in or out elsewhere, so your last moves are not saved. This browser"
            " keeps them for whoever made them."
        ),
        "signedElsewhere": _("You have signed in or out elsewhere."),
        "reload": _("Reload"),
        "noHint": _("The hint did not arrive. Check the connection."),
        "preferenceUnsaved": _("That preference holds on this page, but could not be saved."),
    }


def _piles(count: int) -> str:
    return ngettext("%(count)s pile", "%(count)s piles", count)


def cards(count: int) -> str:
    return ngettext("%(count)s card", "%(count)s cards", count)


def _by_count(phrase: Callable[[int], str]) -> dict[str, object]:
    """The phrase's plural forms, and which of them each count up to a whole deck takes."""
    taken = [phrase(count) for count in range(len(DECK) + 1)]
    forms = list(dict.fromkeys(taken))
    return {"forms": forms, "byCount": "".join(str(forms.index(form)) for form in taken)}
