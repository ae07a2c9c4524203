"""What a table's page and its script are told of a position. docs/table.md lists the fields."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from game.play.players import find_player
from game.play.preferences import preferences_of
from game.play.table.addresses import visitor_name
from game.play.table.piles import pile_buttons
from game.play.table.stamps import make_stamp
from game.play.table.words import clue_lines
from game.rules import Card, GameState, Move, Status, format_line
from game.rules.clues import SWEEP_FROM


@dataclass(frozen=True, kw_only=True)
class GameRecord:
    """What only a table whose moves are stored has. A lesson's has none."""

    deal_id: int
    game_id: UUID | None = None
    """None until the first action makes the game."""
    clue: str = ""
    sweeper: str = ""
    """The rank that the player has marked. With none, the table marks the clue's."""
    best_piles: int | None = None
    is_competing: bool
    elapsed: float | None
    closes_in: float | None = None
    counts_down: bool


@dataclass(frozen=True, kw_only=True)
class Table:
    """Any table: a game's, a lesson's, or a round's before its cards are turned up."""

    position: GameState
    url: str
    """The address that takes the next command."""
    version: int = 0
    parts: Mapping[str, str] = field(default_factory=dict)
    """HTML, by the id of the element that shows it."""
    hinted: Move | None = None
    said: str = ""
    """What a screen reader says on reaching this position."""
    locked: bool = False
    record: GameRecord | None = None

    @property
    def is_face_down(self) -> bool:
        """A table whose cards are still secret is given a row with no cards."""
        return not self.position.start.tops

    def reply(self, request: HttpRequest, status: int = 200) -> HttpResponse:
        """The short answer that the script gets."""
        return JsonResponse(self.state(request), status=status)

    def page(
        self,
        request: HttpRequest,
        template: str,
        context: Mapping[str, Any],
        status: int = 200,
        picked: Card | None = None,
    ) -> HttpResponse:
        """`template` includes table/_position.html inside `#table` and `#stage`."""
        position, state = self.position, self.state(request)
        state |= {"cards": str(position.start), "goal": position.level.goal, "parts": {}}
        clue = sweeper = ""
        if record := self.record:
            preferences = preferences_of(find_player(request))
            state |= {"deal": record.deal_id, "bestJump": preferences["best_jump"]}
            state |= {"clue": record.clue, "sweepFrom": SWEEP_FROM}
            clue = record.clue
            sweeper = record.sweeper or ("" if preferences["hide_clue"] else clue)
        count = position.level.size if self.is_face_down else len(position.row)
        playable = state["status"] == Status.PLAYING and not self.locked
        stage = {
            "state": state,
            "parts": self.parts,
            "count": count,
            "fit": _fit(count),
            "piles": pile_buttons(
                position.row, playable=playable, picked=picked, hinted=self.hinted, sweeper=sweeper
            ),
            "clue": clue and clue_lines()[clue],
            "shows_clue": clue == sweeper and count > SWEEP_FROM,
            "face_down": range(count if self.is_face_down else 0),
            "moves": position.moves,
            "is_over": self.locked or state["status"] == Status.WON,
        }
        return render(request, template, {**context, **stage}, status=status)

    def state(self, request: HttpRequest) -> dict[str, Any]:
        state = {
            "url": self.url,
            "version": self.version,
            "line": format_line(self.position.moves),
            "cursor": self.position.cursor,
            "status": Status.PLAYING if self.is_face_down else self.position.status,
            "hint": str(self.hinted or ""),
            "parts": self.parts,
            "said": self.said,
            "locked": self.locked,
        }
        if record := self.record:
            state |= {
                "game": record.game_id,
                "player": visitor_name(request),
                "sweeper": record.sweeper,
                "best": record.best_piles,
                "stamp": make_stamp(record.deal_id) if record.elapsed is None else None,
                "competing": record.is_competing,
                "elapsed": record.elapsed,
                "closesIn": record.closes_in,
                "countsDown": record.counts_down,
            }
        return state


def _fit(piles: int) -> int:
    """How many piles the cards are sized for. table/fit.js goes on from here in the same steps."""
    return next(most for most in (6, 9, 12, 18, 24, 27, 30, 36, 45, 52) if piles <= most)
