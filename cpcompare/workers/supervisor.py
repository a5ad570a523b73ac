"""A worker that is started when it is first needed, and again after it has stopped."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, TypeVar

from cpcompare.core.status import Status
from cpcompare.workers import reserve
from cpcompare.workers.limits import Stopped
from cpcompare.workers.worker import Worker

_Value = TypeVar("_Value")
_Hear = Callable[[Any], object] | None


class Supervisor:
    """Keeps `make(*args)` in a worker. Another thread may `close` it in the middle of a call.

    Making it may take `loading_seconds`, and `say` gets whatever the worker tells meanwhile.
    Given a `purpose`, it may use the reserve.
    """

    def __init__(
        self,
        make: Callable[..., object],
        *args: Any,
        memory_mb: float,
        loading_seconds: float,
        say: _Hear = None,
        cwd: str | None = None,
        purpose: Hashable = None,
    ) -> None:
        self._purpose = purpose
        self._make, self._args, self._say = make, args, say
        self._memory_mb, self._loading_seconds, self._cwd = memory_mb, loading_seconds, cwd
        self._lock = Lock()
        self._worker: Worker | None = None
        self._refusal: str | None = None  # why it cannot be made here, such as a missing library
        self.closed = False

    @property
    def running(self) -> bool:
        """Whether the next call goes to the same worker as the last one."""
        return self._worker is not None and self._worker.alive

    @property
    def peak_mb(self) -> float:
        """The most memory that was seen from outside during the last call."""
        return self._worker.peak_mb if self._worker else 0.0

    @property
    def marks(self) -> bytes:
        """Those that the last call left, if it was stopped."""
        return self._worker.marks if self._worker else b""

    def call(
        self, method: Callable[..., _Value], *args: Any, seconds: float, hear: _Hear = None
    ) -> _Value:
        """Return `method(made, *args)`, or raise Stopped. See `Worker.call`."""
        self._start(anew=True)
        assert self._worker
        return self._worker.call(method, *args, seconds=seconds, hear=hear)

    def revive(self) -> bool:
        """Take a worker from the reserve, if none is running. Return whether that was done."""
        return self._start(anew=False)

    def _start(self, anew: bool) -> bool:
        with self._lock:
            if self.closed:
                raise Stopped(Status.ERROR, "the run has ended")
            if self._refusal:
                raise Stopped(Status.SKIPPED, self._refusal)
            if self.running:
                return False
            worker = reserve.take(self._purpose) if self._purpose else None
            if not (worker or anew):
                return False
            worker = self._worker = worker or Worker(self._memory_mb, self._cwd)
        worker.memory_mb = self._memory_mb
        try:
            worker.hold(self._make, *self._args, seconds=self._loading_seconds, hear=self._say)
        except Stopped as stop:
            self._refusal = stop.note if stop.status is Status.SKIPPED else None
            raise
        return True

    def release(self) -> None:
        """Do without the worker: it joins the reserve, or ends. The next call gets another."""
        if self._worker and self.running and self._purpose:
            worker, self._worker = self._worker, None
            reserve.give_back(self._purpose, worker)
        self.retire()

    def retire(self) -> None:
        """End the worker. The next call starts another."""
        if self._worker:
            self._worker.close()

    def close(self) -> None:
        """End the worker for good. A call in progress raises."""
        with self._lock:
            self.closed = True
        self.retire()
