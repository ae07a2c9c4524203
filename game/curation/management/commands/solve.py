import json
import os
import sys
from argparse import ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from common.refusals import Malformed
from game.curation.sheets.cards import read_row
from game.curation.sheets.files import read_file
from game.curation.sheets.reading import SheetLine, read_sheet
from game.rules import DECK, Row, format_line
from game.solver.verdicts import Solution


class Command(BaseCommand):
    help = "Solve rows of 1 to 52 cards, one a line. It needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="text, CSV or .xlsx; - is standard input")
        parser.add_argument(
            "--goal", type=_goal, default=1, metavar="N", help="piles to reach (default: 1)"
        )
        parser.add_argument("--json", action="store_true", help="write one JSON object a line")

    def handle(self, *args: Any, **options: Any) -> None:
        sheet_lines, goal, as_json = _read(options["file"]), options["goal"], options["json"]
        try:
            bad = [each.line for each in sheet_lines if not self._solve(each, goal, as_json)]
        except BrokenPipeError:
            # The reader, such as `head`, has had enough. Python flushes once more as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(141)
        if bad:
            raise CommandError(f"{len(bad)} of {len(sheet_lines)} rows could not be read.")

    def _solve(self, sheet_line: SheetLine, goal: int, as_json: bool) -> bool:
        # Here, so that `help` and a mistyped option do not wait for numba.
        from game.solver.search import solve

        try:
            row = read_row(sheet_line.checked_cards)
        except Malformed as error:
            self.stderr.write(f"Line {sheet_line.line}: {error}")
            return False
        solution = solve(row, goal)
        self.stdout.write(_json(row, solution) if as_json else _text(sheet_line.line, solution))
        self.stdout.flush()
        return True


def _goal(text: str) -> int:
    if text not in map(str, range(1, len(DECK) + 1)):
        raise ArgumentTypeError(f"the goal is a number of piles from 1 to {len(DECK)}")
    return int(text)


def _read(name: str) -> list[SheetLine]:
    try:
        data = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
        sheet_lines = list(read_sheet(read_file(data)).lines)
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror}.") from None
    except Malformed as error:
        raise CommandError(error) from None
    if not sheet_lines:
        raise CommandError("There are no cards. Write one row a line, like: AS 10H 7C")
    return sheet_lines


def _json(row: Row, solution: Solution) -> str:
    return json.dumps(
        {
            "row": str(row),
            "verdict": solution.verdict,
            "moves": list(map(str, solution.moves)),
            "piles": solution.piles,
            "optimal": solution.optimal,
            "seconds": round(solution.seconds, 6),
        }
    )


def _text(line: int, solution: Solution) -> str:
    piles = f"{solution.piles} {'pile' if solution.piles == 1 else 'piles'}"
    proved = ", the fewest possible" if solution.optimal and solution.piles > 1 else ""
    moves = format_line(solution.moves) or "no moves"
    return f"Line {line}: {solution.verdict}, {piles}{proved}: {moves}"
