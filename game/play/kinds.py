"""Each kind of game owns its names, its help, its access and its table.

Higher packages add their own. `kind_of` is the one place that works out which kind a game has.
"""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, ClassVar

from django.http import HttpRequest
from django.urls import reverse
from django.utils import dateformat
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from common.refusals import Refusal
from game.deals.models import Contest
from game.play.games import protected
from game.play.models import Game
from game.rules import Status


class TimeUp(Refusal):
    status, code = 403, "time_up"


def time_up() -> TimeUp:
    return TimeUp(_("Time is up. Moves no longer count."))


class GameKind:
    """What all kinds share. Subclass it, and call `register_kind` when your app is ready."""

    # Names

    badge: StrOrPromise = ""
    back_label: StrOrPromise = gettext_lazy("Back to the game")

    def title(self, game: Game) -> str:
        """The game's name in a list, and on its table."""
        return _("%(level)s practice") % {"level": game.level.label}

    def label(self, game: Game) -> str:
        """The line above the heading of a page about the game, such as its review."""
        return " · ".join([game.level.label, _("practice")])

    # Help

    has_suggestions = False
    """While the solver is silent, Hint suggests a move from the rules alone."""
    keeps_mistakes = True
    """A review's turning point becomes one of the player's puzzles."""
    after_review = "coach/_after_review.html"
    """A template for the next step from a review."""

    def require_help_allowed(self) -> None:
        """Refuses a hint, a review and the solver's line, in a kind that never has them."""

    def may_review(self, game: Game) -> bool:
        """A winner need not wait for the close: they already hold a winning line."""
        return not game.is_sealed or game.status == Status.WON

    def help_warning(self, game: Game) -> str:
        """A template that says what a review or the solver's line will cost."""
        return "coach/_help_warning.html"

    # Access

    can_remove = False

    def url(self, game: Game) -> str:
        """Where the game is played. Its usual address leads there."""
        return reverse("game", args=[game.id])

    def can_share(self, game: Game) -> bool:
        """Only a daily's result means something to a friend, who has had the same cards."""
        return False

    def ends_at(self, game: Game) -> datetime | None:
        """The time limit, if any. The clock counts down to it, and later commands are refused."""
        return None

    def why_locked(self, game: Game, at: datetime) -> Refusal | None:
        """What a command at this moment is refused with."""
        if (ends_at := self.ends_at(game)) and at >= ends_at:
            return time_up()
        return None

    # The table

    page = "table/page.html"
    note: str | None = None
    """A template for the line under the row, in place of the usual one."""
    locked_note: str | None = None
    """A template for that line while the game is locked. Without one, the ending is shown."""
    ending = "table/_ending.html"
    parts: ClassVar[Mapping[str, str]] = {}
    """More templates like the note, by the id of the element that shows each."""

    def has_ending(self, game: Game, *, is_locked: bool) -> bool:
        return game.status != Status.PLAYING or (is_locked and not self.locked_note)

    def context(self, request: HttpRequest, game: Game) -> dict[str, Any]:
        """More for the page and the ending. An ordinary move's reply does not ask for it."""
        return {}

    def closed_note(self, game: Game) -> str:
        """What the usual note says once the game no longer counts."""
        return ""

    def way_back(self, request: HttpRequest, game: Game) -> dict[str, Any]:
        """What races/_way_back.html needs to lead from a review to the game's contest."""
        return {}


class PracticeKind(GameKind):
    can_remove = True


class CuratorsKind(GameKind):
    """A curator's try at a deal."""

    keeps_mistakes = False

    def title(self, game: Game) -> str:
        return _("%(level)s test play") % {"level": game.level.label}


class _OnDaily(GameKind):
    """Any game on a daily's cards."""

    page, ending = "table/daily.html", "table/_daily_ending.html"
    has_suggestions = True
    shows_rank = True

    def title(self, game: Game) -> str:
        assert game.daily
        day = dateformat.format(game.daily.date, _("j M Y"))
        return _("%(level)s daily, %(day)s") % {"level": game.level.label, "day": day}

    def label(self, game: Game) -> str:
        assert game.daily
        return " · ".join([game.level.label, dateformat.format(game.daily.date, _("j F Y"))])

    def can_share(self, game: Game) -> bool:
        return True


class DailyKind(_OnDaily):
    def closed_note(self, game: Game) -> str:
        if game.is_sealed:
            return ""
        if game.result:
            return _(
                "This daily has closed. Your result stands, and what you play now is practice."
            )
        return _("This daily has closed, so what you play now is practice.")


class PastDailyKind(_OnDaily):
    """Practice on the cards of a daily that has closed."""

    can_remove = True


class SetAsideKind(GameKind):
    """A guest's game that gave way to the account's entry. Playing on would rehearse that one."""

    badge = gettext_lazy("Played as a guest, not ranked")
    locked_note = "table/_set_aside.html"

    def title(self, game: Game) -> str:
        return _kind_of_entries(game).title(game)

    def label(self, game: Game) -> str:
        return _kind_of_entries(game).label(game)

    def help_warning(self, game: Game) -> str:
        return "coach/_set_aside_warning.html" if game.is_sealed else super().help_warning(game)

    def why_locked(self, game: Game, at: datetime) -> Refusal | None:
        return protected() if game.is_sealed else None


class SetAsideDailyKind(SetAsideKind, _OnDaily):
    # The rank on the daily's board is that of the account's own game.
    shows_rank = False

    def can_share(self, game: Game) -> bool:
        return not game.is_sealed


_PLAIN = GameKind()
_kinds: dict[str, GameKind] = {
    Contest.Kind.DAILY: DailyKind(),
    Game.Kind.PRACTICE: PracticeKind(),
    Game.Kind.SET_ASIDE: SetAsideKind(),
    Game.Kind.TEST: CuratorsKind(),
}
_kinds_on_a_daily: dict[str, GameKind] = {
    Game.Kind.PRACTICE: PastDailyKind(),
    Game.Kind.SET_ASIDE: SetAsideDailyKind(),
}


def register_kind(name: str, kind: GameKind) -> None:
    """The name is a `Contest.Kind`, for the entries in such contests, or else a `Game.Kind`."""
    _kinds[name] = kind


def kind_of(game: Game) -> GameKind:
    if game.kind == Game.Kind.CONTEST:
        return _kind_of_entries(game)
    if game.kind in _kinds_on_a_daily and game.daily:
        return _kinds_on_a_daily[game.kind]
    return _kinds.get(game.kind, _PLAIN)


def _kind_of_entries(game: Game) -> GameKind:
    return _kinds.get(game.contest.kind, _PLAIN) if game.contest else _PLAIN
