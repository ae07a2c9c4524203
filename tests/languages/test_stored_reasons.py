import pytest
from django.utils import translation

from leaderboard.moderation.findings import in_readers_language
from leaderboard.moderation.models import Flag
from tests.leaderboard.builders import board_url, score, visitor, words

TOO_FAST = "moves were made within 2.5 seconds, which is faster than a person can move."


@pytest.mark.parametrize(
    ("stored", "german"),
    [
        (f"The first 51 {TOO_FAST}", "Die ersten 51 Züge fielen in 2,5 Sekunden."),
        (f"All 51 {TOO_FAST}", "Alle 51 Züge fielen in 2,5 Sekunden."),
        (
            "The first 20 moves are, move for move, the line that the site's solver prints for this"
            " deal.",
            "Die ersten 20 Züge sind Zug für Zug",
        ),
        (
            f"All 51 {TOO_FAST} In the opening, 17 moves in a row were the very hints that another"
            " player or window had already been given for this daily.",
            "ziehen. In der Eröffnung waren 17 Züge",
        ),
    ],
)
def test_every_sentence_that_was_ever_stored_is_translated(stored, german):
    assert in_readers_language(stored) == stored
    with translation.override("de"):
        assert german in in_readers_language(stored)
        assert "move" not in in_readers_language(stored)


def test_a_player_is_told_in_their_language_why_their_result_is_held(db):
    Flag.objects.create(entry=score("ada", 3), reason=f"The first 51 {TOO_FAST}")
    page = visitor("ada").get(board_url(), headers={"Accept-Language": "es"})
    assert "Las primeras 51 jugadas se hicieron en 2,5 segundos" in words(page)
