"""The pictures in the guides. The rules work out what each one leads to."""

from dataclasses import dataclass

from common.refusals import Illegal
from game.rules import Move, Row, parse_line, parse_row


@dataclass(frozen=True)
class Example:
    row: Row
    line: tuple[Move, ...]

    @property
    def move(self) -> Move | None:
        """The move to mark, in a picture of just one."""
        return self.line[0] if len(self.line) == 1 else None

    @property
    def distance(self) -> int:
        return self.row.distance(self.line[0])

    @property
    def after(self) -> Row | None:
        """None for a move that the rules refuse."""
        try:
            return self.row.replay(self.line)
        except Illegal:
            return None


EXAMPLES = {
    name: Example(parse_row(row), parse_line(line))
    for name, (row, line) in {
        "slide": ("KC 4H 9H", "9H>4H"),
        "leap": ("7C KD 2S 7H", "7H>7C"),
        "two places": ("5D JC 9D", "9D>5D"),
        "gap": ("8C 3H JH KD 8S", "JH>3H"),
        "hidden leap": ("2S JD 5C 9S", "9S>2S"),
        "top card": ("KD 8S 8D", "8D>8S"),
        "few matches": ("TS TH 4H 4C", "4H>TH"),
        "more matches": ("TS TH 4H 4C", "TH>TS"),
        "sweepers": ("4C JH 9D 7C 7D 7H", "7C>4C 7H>JH 7D>9D"),
    }.items()
}
