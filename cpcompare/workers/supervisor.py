"""A worker that is started when it is first needed, and again after it has stopped."""

from collections.abc import Callable
from threading import Lock
from typing import Any, TypeVar

from cpcompare.core.status import Status
from cpcompare.workers.limits import Stopped
from cpcompare.workers.worker import Worker

_Value = TypeVar("_Value")
_Hear = Callable[[Any], object] | None


class Supervisor:
    """Keeps `make(*args)` in a worker. Another thread may `close` it in the middle of a call.

    Making it may take `loading_seconds`, and `say` gets whatever the worker tells meanwhile.
    """

    def __init__(
        self,
        make: Callable[..., object],
        *args: Any,
        memory_mb: float,
        loading_seconds: float,
        say: _Hear = None,
        cwd: str | None = None,
    ) -> None:
        self._make, self._args, self._say = make, args, say
        self._memory_mb, self._loading_seconds, self._cwd = memory_mb, loading_seconds, cwd
        self._lock = Lock()
        self._worker: Worker | None = None
        self.closed = False

    @property
    def running(self) -> bool:
        """Whether the next call goes to the same worker as the last one."""
        return self._worker is not None and self._worker.alive

    @property
    def peak_mb(self) -> float:
        """The most memory that was seen from outside during the last call."""
        return self._worker.peak_mb if self._worker else 0.0

    def call(
        self, method: Callable[..., _Value], *args: Any, seconds: float, hear: _Hear = None
    ) -> _Value:
        """Return `method(made, *args)`, or raise Stopped. See `Worker.call`."""
        with self._lock:
            if self.closed:
                raise Stopped(Status.ERROR, "the run has ended")
            worker = self._worker
            if fresh := worker is None or not worker.alive:
                worker = self._worker = Worker(self._memory_mb, self._cwd)
        assert worker
        if fresh:
            worker.hold(self._make, *self._args, seconds=self._loading_seconds, hear=self._say)
        return worker.call(method, *args, seconds=seconds, hear=hear)

    def retire(self) -> None:
        """End the worker. The next call starts another."""
        if self._worker:
            self._worker.close()

    def close(self) -> None:
        """End the worker for good. A call in progress raises."""
        with self._lock:
            self.closed = True
        self.retire()
