from collections.abc import Iterator
from contextlib import contextmanager

from django.db import OperationalError, connection
from psycopg.errors import LockNotAvailable

from common.lookups import require_transaction
from common.refusals import Unavailable


@contextmanager
def waiting_at_most(timeout: str, refusal: str) -> Iterator[None]:
    """Refuse in these words if a lock that the block asks for is not had in time, such as "1s"."""
    require_transaction()
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT current_setting('lock_timeout'), set_config('lock_timeout', %s, true)",
            [timeout],
        )
        usual, _ = cursor.fetchone()
        try:
            yield
        except OperationalError as error:
            if not isinstance(error.__cause__, LockNotAvailable):
                raise
            raise Unavailable(refusal) from error
        cursor.execute("SELECT set_config('lock_timeout', %s, true)", [usual])
