"""Waiting for the hints worker. The client does it, by asking again: no web thread sleeps."""

from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from common.refusals import Unavailable

# Longer than the solver's budget for a hint or a review, so only a missing worker exceeds it.
PATIENCE = timedelta(seconds=6)
# Nobody is waiting for it any more, so a worker that comes back need not start with it.
ABANDONED_AFTER = timedelta(minutes=1)


class SolverAway(Unavailable):
    code = "solver_unavailable"

    def __init__(self) -> None:
        super().__init__(
            _("Hints and reviews are not answering. Nothing has changed; try again later.")
        )


def is_overdue(asked_at: datetime) -> bool:
    return timezone.now() - asked_at > PATIENCE


def is_abandoned(asked_at: datetime) -> bool:
    return timezone.now() - asked_at > ABANDONED_AFTER
