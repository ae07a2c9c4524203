import time
from collections.abc import Callable

from game.wake import wake

TURN_SECONDS = 5.0


def take_a_turn(step: Callable[[], bool], task: str) -> None:
    """Repeat `step` while it finds work, and after a while go to the back of the queue.

    A curator's 2,000 deals then never keep a missing daily, or a player's mail, waiting.
    """
    deadline = time.monotonic() + TURN_SECONDS
    while step():
        if time.monotonic() >= deadline:
            wake(task)
            return
