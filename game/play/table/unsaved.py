"""A table that stores nothing, such as a lesson's. Its view keeps the line in the address."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from common.middleware import is_htmx
from common.refusals import Malformed, Refusal
from game.play.table.forms import read_command, read_version
from game.play.table.state import Table
from game.rules import GameState, parse_card


def play_unsaved(request: HttpRequest, position: GameState) -> GameState:
    """The position after the posted command. An address holds only the moves that are made."""
    after = position.after(read_command(request.POST))
    return GameState.at(after.level, after.start, after.moves_made)


def render_unsaved(
    request: HttpRequest,
    table: Table,
    page: str,
    parts: Mapping[str, str],
    context: dict[str, Any],
    refusal: Refusal | None = None,
) -> HttpResponse:
    """The page, or the script's reply. After a refusal, the script takes its move back.

    `parts` names the template for each element that changes with the position, by its id.
    """
    picked, status = None, refusal.status if refusal else 200
    with suppress(Malformed):
        picked = parse_card(request.POST.get("pick", ""))
    context = context | {"table": table.position, "problem": str(refusal or "")}
    is_answer = is_htmx(request) and request.method == "POST"
    table = replace(
        table,
        # There is no stored version, so the script's own count is given back to it.
        version=read_version(request.POST) + (not refusal) if is_answer else table.position.cursor,
        parts={part: render_to_string(name, context, request) for part, name in parts.items()},
        hinted=None if picked else table.hinted,
    )
    if is_answer:
        return table.reply(request, status)
    return table.page(request, page, context, status, picked)
