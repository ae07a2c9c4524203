"""The writes of every move, in one statement. Through the ORM they are a third of the request."""

from typing import Any

from django.db import connection

from game.play.models import Action, Entry, Game

_SAVE = """
    WITH logged AS (
        INSERT INTO play_action (game_id, version, kind, move, cursor, at)
        SELECT %(game)s, * FROM unnest(
            %(versions)s::int[], %(kinds)s::text[], %(moves)s::text[], %(cursors)s::int[],
            %(times)s::timestamptz[]
        )
    ), result AS (
        UPDATE play_entry
        SET piles = %(result_piles)s, takebacks = %(result_takebacks)s, seconds = %(seconds)s,
            version = %(result_version)s, updated_at = %(result_at)s
        WHERE id = %(entry)s
    )
    UPDATE play_game
    SET version = %(version)s, line = %(line)s, cursor = %(cursor)s, takebacks = %(takebacks)s,
        status = %(status)s, best_piles = %(best_piles)s, unaided_piles = %(unaided_piles)s,
        started_at = %(started_at)s, updated_at = %(updated_at)s
    WHERE id = %(game)s
"""


def save_play(game: Game, log: list[Action]) -> None:
    """Store the game's position, its new actions and, if one of them earned it, its result."""
    entry: Entry | None = getattr(game, "entry", None)
    earned = entry if entry and log and entry.version >= log[0].version else None
    values: dict[str, Any] = {
        "game": game.pk,
        "version": game.version,
        "line": game.line,
        "cursor": game.cursor,
        "takebacks": game.takebacks,
        "status": str(game.status),
        "best_piles": game.best_piles,
        "unaided_piles": game.unaided_piles,
        "started_at": game.started_at,
        "updated_at": game.updated_at,
        "versions": [action.version for action in log],
        "kinds": [str(action.kind) for action in log],
        "moves": [action.move for action in log],
        "cursors": [action.cursor for action in log],
        "times": [action.at for action in log],
        "entry": earned and earned.pk,
        "result_piles": earned and earned.piles,
        "result_takebacks": earned and earned.takebacks,
        "seconds": earned and earned.seconds,
        "result_version": earned and earned.version,
        "result_at": earned and earned.updated_at,
    }
    with connection.cursor() as cursor:
        cursor.execute(_SAVE, values)
