"""The codes that name races and challenges, and what keeps them from being guessed."""

import re
import secrets
import unicodedata

from django.utils.crypto import constant_time_compare

from common.secret_keys import short_signatures

# No vowels, so no code spells a word, and nothing that can be read as 0, 1 or 8.
ALPHABET = "BCDFGHJKLMNPQRSTVWXZ2345679"
RACE_CODE_LENGTH = 6
# Nobody says a challenge's code aloud, so it is long enough to need no limit on guesses.
CHALLENGE_CODE_LENGTH = 12


def new_race_code() -> str:
    return _new_code(RACE_CODE_LENGTH)


def new_challenge_code() -> str:
    return _new_code(CHALLENGE_CODE_LENGTH)


def _new_code(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def read_code(text: str) -> str:
    """A code as people type it: in any case or width, with spaces or dashes."""
    return re.sub("[^A-Z0-9]", "", unicodedata.normalize("NFKC", text).upper())


def key_for(code: str, purpose: str) -> str:
    """Proof that the site gave out this code, for one purpose. It is checked without a query."""
    return _keys(code, purpose)[0]


def is_key(key: str, code: str, purpose: str) -> bool:
    return any(constant_time_compare(key, each) for each in _keys(code, purpose))


def _keys(code: str, purpose: str) -> list[str]:
    # Links that people hold depend on these words.
    return short_signatures(f"game.races.codes.{purpose}", code)
