"""Waiting for the hints worker."""

import time
from collections.abc import Callable
from datetime import datetime, timedelta

from django.utils import timezone

from game.common.refusals import Unavailable

# Longer than the solver's budget for a hint or a review, so only a missing worker exceeds it.
PATIENCE = timedelta(seconds=6)
# Most answers take a few milliseconds, so a short wait here saves the client a round trip.
_PAUSES = (0.01, 0.01, 0.015, 0.025, 0.04)


class SolverAway(Unavailable):
    code = "solver_unavailable"

    def __init__(self) -> None:
        super().__init__("The solver is not answering. Nothing has changed; try again later.")


def is_overdue(asked_at: datetime) -> bool:
    return timezone.now() - asked_at > PATIENCE


def wait_briefly(is_answered: Callable[[], bool]) -> bool:
    for pause in _PAUSES:
        time.sleep(pause)
        if is_answered():
            return True
    return False
