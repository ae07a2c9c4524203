"""A table that stores nothing, such as a lesson's. Its view keeps the line in the address."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from common.middleware import is_htmx
from common.refusals import Malformed, Refusal
from game.play.table.forms import read_command, read_version
from game.play.table.state import stage_context, table_state
from game.rules import GameState, Move, parse_card


def play_unsaved(request: HttpRequest, position: GameState) -> GameState:
    """The position after the posted command. An address holds only the moves that are made."""
    after = position.after(read_command(request.POST))
    return GameState.at(after.level, after.start, after.moves_made)


@dataclass(frozen=True)
class UnsavedTable:
    position: GameState
    url: str
    """The address of this position, which takes the next command."""
    page: str
    """A template that includes table/_position.html inside `#table` and `#stage`."""
    parts: Mapping[str, str]
    """The template for each element that changes with the position, by its id."""
    hinted: Move | None = None
    said: str = ""
    """What a screen reader says on reaching this position."""
    locked: bool = False

    def render(
        self, request: HttpRequest, context: dict[str, Any], refusal: Refusal | None = None
    ) -> HttpResponse:
        """The page, or the script's reply. After a refusal, the script takes its move back."""
        picked, status = None, refusal.status if refusal else 200
        with suppress(Malformed):
            picked = parse_card(request.POST.get("pick", ""))
        hinted = None if picked else self.hinted
        context = context | {"table": self.position, "problem": str(refusal or "")}
        parts = {
            part: render_to_string(name, context, request) for part, name in self.parts.items()
        }
        # There is no stored version, so the script's own count is given back to it.
        is_answer = is_htmx(request) and request.method == "POST"
        version = read_version(request.POST) + (not refusal) if is_answer else self.position.cursor
        state = table_state(
            self.position,
            url=self.url,
            version=version,
            parts=parts,
            hinted=hinted,
            said=self.said,
            locked=self.locked,
        )
        if is_answer:
            return JsonResponse(state, status=status)
        context |= stage_context(self.position, state, picked=picked, hinted=hinted)
        return render(request, self.page, context, status=status)
