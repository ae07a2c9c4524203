"""Reading what a button on the table asks for."""

import re

from django.http import QueryDict
from django.utils.translation import gettext as _

from common.refusals import Malformed
from game.rules import REDO, RESTART, UNDO, Command

# In one request. static/js/table/batch.js has the same number.
MOST_COMMANDS = 200

_STEPS = {"undo": UNDO, "redo": REDO, "restart": RESTART}


def read_commands(form: QueryDict) -> list[Command]:
    """One command, or the `commands` that waited in a browser, such as `7H>7C undo 12`."""
    if "commands" not in form:
        return [read_command(form)]
    words = form.get("commands", "").split()
    if not 0 < len(words) <= MOST_COMMANDS:
        raise Malformed(_("Send one move, undo, redo, restart or jump."))
    return [_STEPS.get(word) or _move_or_jump(word) for word in words]


def _move_or_jump(word: str) -> Command:
    return Command.jump(int(word)) if re.fullmatch("[0-9]{1,9}", word) else Command.move(word)


def read_command(form: QueryDict) -> Command:
    match [(name, form[name]) for name in ("move", "step", "jump") if name in form]:
        case [("move", str(move))]:
            return Command.move(move)
        case [("step", str(step))] if step in _STEPS:
            return _STEPS[step]
        case [("jump", str(cursor))]:
            refusal = _("The position must be a whole number of up to nine digits.")
            return Command.jump(_number(cursor, refusal))
    raise Malformed(_("Send one move, undo, redo, restart or jump."))


def read_version(form: QueryDict) -> int:
    refusal = _("The version must be a whole number of up to nine digits.")
    return _number(form.get("version", ""), refusal)


def _number(text: str, refusal: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", text):
        raise Malformed(refusal)
    return int(text)
