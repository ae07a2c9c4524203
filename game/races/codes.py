"""The codes that name races and challenges, and what keeps them from being guessed."""

import re
import secrets
import unicodedata

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from common.limits import client_address, too_many

# No vowels, so no code spells a word, and nothing that can be read as 0, 1 or 8.
ALPHABET = "BCDFGHJKLMNPQRSTVWXZ2345679"
RACE_CODE_LENGTH = 6
# Nobody says a challenge's code aloud, so it is long enough to need no limit on guesses.
CHALLENGE_CODE_LENGTH = 12
_HOUR = 3600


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
    return salted_hmac(f"{__name__}.{purpose}", code, algorithm="sha256").hexdigest()[:16]


def is_key(key: str, code: str, purpose: str) -> bool:
    return constant_time_compare(key, key_for(code, purpose))


def require_guesses_left(request: HttpRequest) -> None:
    """Past the limit a right code is refused too, or the replies would tell the two apart."""
    if cache.get(_tally(request), 0) >= settings.WRONG_CODES:
        raise too_many(_HOUR - int(timezone.now().timestamp()) % _HOUR)


def count_wrong_guess(request: HttpRequest) -> None:
    tally = _tally(request)
    cache.set(tally, cache.get(tally, 0) + 1, _HOUR)


def _tally(request: HttpRequest) -> str:
    return f"wrong-codes:{client_address(request)}:{int(timezone.now().timestamp()) // _HOUR}"
