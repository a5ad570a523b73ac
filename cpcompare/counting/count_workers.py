"""The worker processes of one job on one machine."""

from collections.abc import Callable
from math import inf
from threading import Lock
from typing import Any, TypeVar

from cpcompare.core.status import Cause, Status
from cpcompare.counting.parts import Job, PartCounter
from cpcompare.workers.limits import Stopped
from cpcompare.workers.supervisor import Supervisor

_Value = TypeVar("_Value")
_TRIES = 4


class CountWorkers:
    """Lends a worker to each thread that calls, and keeps it for the next."""

    def __init__(self, job: Job, say: Callable[[str], object]) -> None:
        self._job, self._say = job, say
        self._lock = Lock()
        self._workers: list[Supervisor] = []
        self._idle: list[Supervisor] = []
        self._closed = False

    def call(self, method: Callable[..., _Value], *args: Any) -> _Value:
        """Return `method(part_counter, *args)`. If the worker dies, its successor tries again."""
        worker, deaths = self._take(), 0
        while True:
            try:
                value = worker.call(method, *args, seconds=inf)
            except Stopped as stop:
                if self._closed or stop.cause is not Cause.DIED:
                    raise
                if (deaths := deaths + 1) == _TRIES:
                    note = f"{_TRIES} workers in turn died on the same work: {stop.note}"
                    raise Stopped(Status.ERROR, note) from None
                self._say(f"warning: a worker died ({stop.note}), so its work is done again")
            else:
                self._idle.append(worker)
                return value

    def close(self) -> None:
        """End every worker, busy or not. Calls in progress raise."""
        with self._lock:
            self._closed = True
        for worker in self._workers:
            worker.close()

    def _take(self) -> Supervisor:
        with self._lock:
            if self._closed:
                raise Stopped(Status.ERROR, "the count has ended")
            if self._idle:
                return self._idle.pop()
            worker = Supervisor(
                PartCounter, self._job, memory_mb=inf, loading_seconds=inf, say=self._say
            )
            self._workers.append(worker)
            return worker
