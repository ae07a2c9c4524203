"""Writes an action in one round trip. As three calls to the ORM it was a quarter of a move."""

from typing import Any

from django.db import connection

from game.play.models import Action, Game, Result

# The indexed columns are left out, and so are those that an action never changes.
CHANGING = [
    "version",
    "line",
    "cursor",
    "takebacks",
    "status",
    "best_piles",
    "unaided_piles",
    "first_move_at",
    "updated_at",
]
_RESULT = """
    INSERT INTO play_result
        (game_id, daily_id, user_id, piles, takebacks, seconds, version, updated_at, late)
    VALUES (%s, %s, %s, %s, %s, %s, %s, %s, false)
    ON CONFLICT (game_id) DO UPDATE SET
        piles = excluded.piles, takebacks = excluded.takebacks, seconds = excluded.seconds,
        version = excluded.version, updated_at = excluded.updated_at
    RETURNING id;
"""
_GAME_AND_LOG = f"""
    UPDATE play_game SET {", ".join(f"{name} = %s" for name in CHANGING)} WHERE id = %s;
    INSERT INTO play_action (game_id, version, kind, move, cursor, at)
    VALUES (%s, %s, %s, %s, %s, %s)
"""


def save_action(game: Game, action: Action, result: Result | None) -> None:
    """Store the game as it now stands, its new log entry and, if it improved, its result."""
    values = [*(getattr(game, name) for name in CHANGING), game.id]
    values += [game.id, action.version, action.kind, action.move, action.cursor, action.at]
    with connection.cursor() as cursor:
        if result is None:
            cursor.execute(_GAME_AND_LOG, values)
            return
        whose: list[Any] = [game.id, result.daily_id, result.user_id]
        figures: list[Any] = [
            result.piles,
            result.takebacks,
            result.seconds,
            result.version,
            result.updated_at,
        ]
        cursor.execute(_RESULT + _GAME_AND_LOG, [*whose, *figures, *values])
        (result.pk,) = cursor.fetchone()
