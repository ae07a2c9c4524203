import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from game.rules import parse_move, parse_row
from tests.curation.helpers import DEAD_DEAL, cards, workbook


@pytest.fixture
def solve(tmp_path, capsys):
    def solve(content, *options):
        file = tmp_path / "rows.txt"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        call_command("solve", *options, str(file))
        return capsys.readouterr().out.splitlines()

    return solve


def test_json_is_one_object_a_row_with_a_line_that_replays(solve):
    won, dead, single = map(json.loads, solve(f"{cards(1)}\n{DEAD_DEAL}\nas\n", "--json"))

    assert list(won) == ["row", "verdict", "moves", "piles", "optimal", "seconds"]
    assert len(parse_row(won["row"]).replay(map(parse_move, won["moves"]))) == won["piles"] == 1
    assert (dead["verdict"], dead["optimal"]) == ("unreachable", True)
    assert single | {"seconds": 0} == {
        "row": "AS",
        "verdict": "reachable",
        "moves": [],
        "piles": 1,
        "optimal": True,
        "seconds": 0,
    }


def test_the_goal_decides_the_verdict(solve):
    assert solve("AS 2S KH") == ["Line 1: unreachable, 2 piles, the fewest possible: 2S>AS"]
    assert solve("AS 2S KH", "--goal", "2") == ["Line 1: reachable, 2 piles: 2S>AS"]


@pytest.mark.parametrize(
    "text",
    [
        "10H 7H",
        "\ufeff\r\nth;7h\r\n\r\n",
        "10♥,\t7♥",
        '"TH","7H"',
        "My rows\n\ndate,title,cards\n03/04/2041,A row,TH 7H",
    ],
)
def test_rows_are_read_as_leniently_as_an_import(solve, text):
    assert [json.loads(line)["row"] for line in solve(text, "--json")] == ["TH 7H"]


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("", [], "There are no cards"),
        (b"PK\x03\x04 cut short", [], "is damaged"),
        ("AS", ["--goal", "0"], "from 1 to 52"),
        ("AS", ["--goal", "9" * 30], "from 1 to 52"),
        ("hello, AS, 2S", [], "1 of 1 rows"),
    ],
)
def test_bad_input_names_its_cause(solve, content, options, cause):
    with pytest.raises(CommandError, match=cause):
        solve(content, *options)


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_text_is_read_as_windows_saves_it(solve, encoding):
    assert solve("title;cards\nFête;TH 7H".encode(encoding)) == ["Line 2: reachable, 1 pile: 7H>TH"]


def test_a_workbook_is_solved(solve):
    assert solve(workbook(["cards"], ["TH 7H"])) == ["Line 2: reachable, 1 pile: 7H>TH"]


def test_a_missing_file_is_named():
    with pytest.raises(CommandError, match="Cannot read nowhere"):
        call_command("solve", "nowhere")


def test_standard_input_is_solved_with_no_database_and_bad_lines_fail_the_command(tmp_path):
    done = subprocess.run(
        [sys.executable, Path(__file__).parents[2] / "manage.py", "solve", "-"],
        input="AS AS\n\n10♥ 7♥\nAS 1H\n".encode(),
        env=os.environ | {"DATABASE_URL": f"postgres:///none?host={tmp_path}", "LC_ALL": "C"},
        capture_output=True,
    )

    assert done.returncode == 1
    assert done.stdout == b"Line 3: reachable, 1 pile: 7H>TH\n"
    assert b"Line 1: A card is there more than once: AS." in done.stderr
    assert b"Line 4: '1H' is not a card." in done.stderr
