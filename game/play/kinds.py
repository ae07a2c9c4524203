"""How a higher package owns the games of its kind: their page, their clock and their end."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, ClassVar

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from common.refusals import Refusal
from game.play.models import Game


class TimeUp(Refusal):
    status, code = 403, "time_up"


class GameKind:
    """Dailies and practice. Subclass it, and call `register_kind` when your app is ready."""

    page = "table/page.html"
    note: str | None = None
    """A template for the line under the row, in place of the usual one."""
    ending = "table/_ending.html"
    parts: ClassVar[Mapping[str, str]] = {}
    """More templates like the note, by the id of the element that shows each."""

    def url(self, game: Game) -> str:
        """Where the game is played. Its usual address leads there."""
        return reverse("game", args=[game.id])

    def context(self, request: HttpRequest, game: Game) -> dict[str, Any]:
        """More for the page and the ending. An ordinary move's reply does not ask for it."""
        return {}

    def ends_at(self, game: Game) -> datetime | None:
        """The time limit, if any. The clock counts down to it, and later commands are refused."""
        return None

    def why_locked(self, game: Game, at: datetime) -> Refusal | None:
        """What a command at this moment is refused with. A locked game shows its ending."""
        if (ends_at := self.ends_at(game)) and at >= ends_at:
            return TimeUp(_("Time is up. Moves no longer count."))
        return None


_USUAL = GameKind()
_kinds: dict[str, GameKind] = {}


def register_kind(name: str, kind: GameKind) -> None:
    """The name is a `Contest.Kind`, for the entries in such contests, or else a `Game.Kind`."""
    _kinds[name] = kind


def kind_of(game: Game) -> GameKind:
    contest = game.contest if game.kind == Game.Kind.CONTEST else None
    return _kinds.get(contest.kind if contest else game.kind, _USUAL)
