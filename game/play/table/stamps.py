"""The server's signed note of when it showed a deal's cards.

The browser hands it back with moves that were made before the game's clock had started. The clock
then runs from a time that the server saw, and that is no later than the first of those moves.
"""

from datetime import UTC, datetime

from django.core.signing import BadSignature, Signer
from django.utils import timezone


def make_stamp(deal_id: int) -> str:
    return _signer(deal_id).sign(str(int(timezone.now().timestamp())))


def read_stamp(deal_id: int, stamp: str) -> datetime | None:
    try:
        return datetime.fromtimestamp(int(_signer(deal_id).unsign(stamp)), UTC)
    except BadSignature:
        return None


def _signer(deal_id: int) -> Signer:
    return Signer(salt=f"cards of deal {deal_id} shown")
