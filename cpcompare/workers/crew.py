"""A job that comes in parts, and the worker processes that share it on one machine."""

from collections.abc import Callable, Sequence
from math import inf
from threading import Lock
from typing import Any, Protocol, TypeVar

from cpcompare.core.errors import InputError
from cpcompare.core.status import Cause, Status
from cpcompare.workers.limits import Stopped
from cpcompare.workers.supervisor import Supervisor

_Value = TypeVar("_Value")
_TRIES = 4


class Loaded(Protocol):
    """A job in a worker."""

    def work(self, parts: Sequence[Any], seconds: float) -> list[Any] | InputError:
        """Do the first part, and then the next ones until the time is up. Or refuse the job."""


class Job(Protocol):
    """Its parts and their results must be plain values, which any process can unpickle."""

    def load(self) -> Loaded: ...

    def moved(self, path: str) -> "Job":
        """The same job, with its problem file at another path."""


class Crew:
    """Lends a worker to each thread that calls, and keeps it for the next."""

    def __init__(self, job: Job, say: Callable[[str], object]) -> None:
        self._job, self._say = job, say
        self._lock = Lock()
        self._workers: list[Supervisor] = []
        self._idle: list[Supervisor] = []
        self._closed = False

    def work(self, parts: Sequence[Any], seconds: float) -> list[Any]:
        """The results of the first parts: as many as there was time for, and at least one."""
        results = self.call(_work, parts, seconds)
        if isinstance(results, InputError):
            raise results
        return results

    def call(self, method: Callable[..., _Value], *args: Any) -> _Value:
        """Return `method(loaded, *args)`. If the worker dies, its successor tries again."""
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
                raise Stopped(Status.ERROR, "the job has ended")
            if self._idle:
                return self._idle.pop()
            worker = Supervisor(self._job.load, memory_mb=inf, loading_seconds=inf, say=self._say)
            self._workers.append(worker)
            return worker


def _work(loaded: Loaded, parts: Sequence[Any], seconds: float) -> list[Any] | InputError:
    return loaded.work(parts, seconds)
