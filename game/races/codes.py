"""The codes that name races and challenges, and what keeps them from being guessed."""

import re
import secrets
import unicodedata

from django.utils.crypto import constant_time_compare, salted_hmac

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
    # Links that people hold depend on these words.
    return salted_hmac(f"game.races.codes.{purpose}", code, algorithm="sha256").hexdigest()[:16]


def is_key(key: str, code: str, purpose: str) -> bool:
    return constant_time_compare(key, key_for(code, purpose))
