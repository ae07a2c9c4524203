"""A table on which the coach answers each move. Its position is the moves in the address."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from common.middleware import is_htmx
from common.refusals import Refusal
from game.coach.wording import spoken
from game.play.table.state import Table
from game.play.table.unsaved import play_unsaved, render_unsaved
from game.rules import GameState, Level, Move, Row, format_line, parse_line


class Tone(StrEnum):
    PLAIN = "plain"
    RIGHT = "right"
    WRONG = "wrong"


@dataclass(frozen=True)
class Answer:
    """What the coach makes of a position."""

    remark: str
    tone: Tone = Tone.PLAIN
    hinted: Move | None = None
    back_to: int | None = None
    """The position to offer a way back to."""
    is_over: bool = False
    context: dict[str, Any] = field(default_factory=dict)


class Exercise(ABC):
    page: str
    """A template that extends coach/exercise.html."""
    parts: dict[str, str]
    """The templates of `onward` and of whatever else changes with the position, but the note."""
    start: Row
    level = Level.PUZZLE

    @abstractmethod
    def answer(self, position: GameState) -> Answer: ...

    @abstractmethod
    def check(self, position: GameState) -> None:
        """Refuse a position that the rules allow and the exercise does not."""

    def record(self, request: HttpRequest, position: GameState) -> None:  # noqa: B027
        """Store what the player has achieved by the move that led here."""

    def respond(self, request: HttpRequest) -> HttpResponse:
        try:
            position = GameState.at(self.level, self.start, parse_line(request.GET.get("line", "")))
            self.check(position)
        except Refusal:
            return redirect(request.path)
        if request.method != "POST" or "pick" in request.POST:
            return self.show(request, position)
        try:
            after = play_unsaved(request, position)
            self.check(after)
            self.record(request, after)
        except Refusal as refusal:
            return self.show(request, position, refusal)
        return self.show(request, after) if is_htmx(request) else redirect(_url(request, after))

    def show(
        self, request: HttpRequest, position: GameState, refusal: Refusal | None = None
    ) -> HttpResponse:
        answer, url = self.answer(position), _url(request, position)
        table = Table(
            position=position,
            url=url,
            hinted=answer.hinted,
            said=spoken(answer.remark),
            locked=answer.is_over,
        )
        context = {"answer": answer, "line": format_line(position.moves), **answer.context}
        parts = {"note": "coach/_answer.html", **self.parts}
        return render_unsaved(request, table, self.page, parts, context, refusal)


def _url(request: HttpRequest, position: GameState) -> str:
    line = format_line(position.moves)
    return f"{request.path}?{urlencode({'line': line})}" if line else request.path
