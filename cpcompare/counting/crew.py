"""The worker processes of one job on one machine."""

from collections.abc import Callable
from math import inf
from threading import Lock
from typing import Any, TypeVar

from cpcompare.comparing.results import Status
from cpcompare.counting.parts import Counter, Job
from cpcompare.workers.worker import Stopped, Worker

_Value = TypeVar("_Value")

_TRIES = 4
_DIED = "the interpreter ended"  # how a Worker's note begins, when nothing was raised


class Crew:
    """Any number of threads may call at once. Each gets a worker, which is kept for the next."""

    def __init__(self, job: Job, say: Callable[[str], object]) -> None:
        self._job, self._say = job, say
        self._lock = Lock()
        self._hired: list[Worker] = []
        self._idle: list[Worker] = []
        self._closed = False

    def call(self, method: Callable[..., _Value], *args: Any) -> _Value:
        """Return `method(counter, *args)`, from another worker if the first one dies."""
        deaths = 0
        while True:
            try:
                worker = self._take(fresh=deaths > 0)  # whatever killed one may have killed all
                value = worker.call(method, *args, seconds=inf)
            except Stopped as stop:
                if self._closed or not stop.note.startswith(_DIED):
                    raise
                if (deaths := deaths + 1) == _TRIES:
                    note = f"{_TRIES} workers in turn died on the same work: {stop.note}"
                    raise Stopped(Status.ERROR, note) from None
                self._say(f"warning: a worker died ({stop.note}), so its work is done again")
            else:
                with self._lock:
                    self._idle.append(worker)
                return value

    def close(self) -> None:
        """End every worker, busy or not. Calls in progress raise."""
        with self._lock:
            self._closed = True
            hired, self._hired, self._idle = self._hired, [], []
        for worker in hired:
            worker.close()

    def _take(self, fresh: bool) -> Worker:
        with self._lock:
            if self._closed:
                raise Stopped(Status.ERROR, "the count has ended")
            if self._idle and not fresh:
                return self._idle.pop()
            worker = Worker(memory_mb=inf)
            self._hired.append(worker)
        worker.hold(Counter, self._job, seconds=inf, hear=self._say)
        return worker
