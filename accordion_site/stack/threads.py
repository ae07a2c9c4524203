"""A web process's threads, and the one line in which requests wait for them."""

import threading
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(eq=False)
class Job(Generic[T]):
    work: Callable[[], T]
    kinds: Sequence[str]
    outcome: Future[T] = field(default_factory=Future)


class Threads(Generic[T]):
    """First come, first served, but a job is passed over while a kind of its has all its share.

    A semaphore for each kind would make its jobs queue twice, and so starve them in a crowd.
    """

    def __init__(self, count: int, shares: Mapping[str, int]) -> None:
        # A stack, so that a quiet site needs few connections to Postgres.
        self._idle = [ThreadPoolExecutor(1, "web") for _ in range(count)]
        self._room = Counter(shares)
        self._waiting: list[Job[T]] = []
        self._lock = threading.Lock()

    def submit(self, job: Job[T]) -> None:
        with self._lock:
            self._waiting.append(job)
            self._wake_threads()

    def withdraw(self, job: Job[T]) -> bool:
        """False if it has already begun."""
        with self._lock:
            if is_waiting := job in self._waiting:
                self._waiting.remove(job)
            return is_waiting

    def _wake_threads(self) -> None:
        while self._idle and (job := self._next_job()):
            thread = self._idle.pop()
            thread.submit(self._work, thread, job)

    def _next_job(self) -> Job[T] | None:
        for job in self._waiting:
            if all(self._room[kind] for kind in job.kinds):
                self._waiting.remove(job)
                self._room.subtract(job.kinds)
                return job
        return None

    def _work(self, thread: ThreadPoolExecutor, job: Job[T]) -> None:
        if job.outcome.set_running_or_notify_cancel():
            try:
                job.outcome.set_result(job.work())
            except BaseException as error:
                job.outcome.set_exception(error)
        with self._lock:
            self._room.update(job.kinds)
            self._idle.append(thread)
            self._wake_threads()
