"""Reading what a button on the table asks for."""

import re
from dataclasses import dataclass

from django.http import QueryDict

from game.play.commands import REDO, RESTART, UNDO, Command
from game.play.errors import BadRequest

_STEPS = {"undo": UNDO, "redo": REDO, "restart": RESTART}


@dataclass(frozen=True)
class HintRequest:
    confirmed: bool


def read_version(form: QueryDict) -> int:
    return _number(form.get("version", ""), "version")


def read_intent(form: QueryDict, *, best_jump: bool) -> Command | HintRequest:
    match [(name, form[name]) for name in ("move", "tap", "step", "jump", "hint") if name in form]:
        case [("move", str(move))]:
            return Command.move(move)
        case [("tap", str(card))]:
            return Command.double_tap(card, best_jump=best_jump)
        case [("step", str(step))] if step in _STEPS:
            return _STEPS[step]
        case [("jump", str(cursor))]:
            return Command.jump(_number(cursor, "position"))
        case [("hint", answer)]:
            return HintRequest(confirmed=answer == "confirmed")
    raise BadRequest("Send one move, undo, redo, restart, jump or request for a hint.")


def _number(text: str, name: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", text):
        raise BadRequest(f"The {name} must be a whole number of up to nine digits.")
    return int(text)
