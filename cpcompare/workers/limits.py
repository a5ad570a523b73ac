"""The limits of time and memory. The parent enforces them: C code answers no signal."""

from time import monotonic

from cpcompare.core.status import Cause, Status
from cpcompare.workers.process import ProcessTree

POLL_SECONDS = 0.03


class Stopped(Exception):
    """A call gave no value: it met a limit, raised or crashed."""

    def __init__(self, status: Status, note: str, cause: Cause | None = None) -> None:
        super().__init__(note)
        self.status, self.note, self.cause = status, note, cause


def over_time(seconds: float) -> Stopped:
    return Stopped(Status.TIMEOUT, f"not finished in {seconds:g} s")


def over_memory(memory_mb: float) -> Stopped:
    return Stopped(Status.MEMORY, f"needs more than {memory_mb:,g} MB")


class Limits:
    """What a tree of processes may use from now on. Wait for `pause`, then `check`, in a loop."""

    def __init__(self, tree: ProcessTree, seconds: float, memory_mb: float) -> None:
        self._tree, self._seconds, self._memory_mb = tree, seconds, memory_mb
        self._started = self._measured = monotonic()
        self.peak_mb = 0.0  # the most that was seen

    @property
    def pause(self) -> float:
        """The seconds that may pass before the next `check`."""
        return max(0, min(POLL_SECONDS, self._started + self._seconds - monotonic()))

    def restart(self) -> None:
        """Allow the whole time again."""
        self._started = monotonic()

    def check(self) -> None:
        """Raise Stopped if a limit is met."""
        now = monotonic()
        if now - self._measured >= POLL_SECONDS:
            self._measured = now
            self.peak_mb = max(self.peak_mb, self._tree.memory_mb())
            if self.peak_mb > self._memory_mb:
                raise over_memory(self._memory_mb)
        if now - self._started >= self._seconds:
            raise over_time(self._seconds)
