"""Share a job's parts among workers, in batches, until each part has been done once."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, Protocol, TypeVar

from cpcompare.workers.crew import Crew, Job

_Value = TypeVar("_Value")
_LARGEST_BATCH = 1024
_LOCAL_SECONDS = 0.1  # of work between two reports, unless one part takes longer


class Pool(Protocol):
    """Somewhere to do parts: this machine, or a cluster."""

    def size(self) -> int:
        """How many parts it can do at once, just now."""

    def submit(self, parts: Sequence[Any]) -> Any:
        """Start on a batch, and return a future that has `add_done_callback`."""

    def results(self, future: Any) -> list[Any]:
        """Those of a batch's first parts: as many as there was time for, and at least one."""


class LocalPool:
    """This machine's cores."""

    def __init__(self, job: Job, workers: int, say: Callable[[str], object]) -> None:
        self._workers = workers
        self._crew = Crew(job, say)
        self._threads = ThreadPoolExecutor(workers)

    def start(self, ask: Callable[[Any], _Value], prepare: Callable[[Any], object]) -> _Value:
        """Ask one worker something, while the others start and prepare."""
        answer = self._threads.submit(self._crew.call, ask)
        for _ in range(self._workers - 1):
            self._threads.submit(self._crew.call, prepare)
        while True:
            with suppress(TimeoutError):  # on Windows, Ctrl-C cannot end an endless wait
                return answer.result(timeout=0.5)

    def size(self) -> int:
        return self._workers

    def submit(self, parts: Sequence[Any]) -> Future[list[Any]]:
        return self._threads.submit(self._crew.work, parts, _LOCAL_SECONDS)

    def results(self, future: Future[list[Any]]) -> list[Any]:
        return future.result()

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._crew.close()


def share(
    pool: Pool, part: Callable[[int], Any], numbers: Iterable[int]
) -> Iterator[dict[int, Any]]:
    """Yield the results of the parts with these numbers, by number, as they come in.

    A worker hands back what it had no time for, so a batch can be generous: tiny parts cost few
    round trips, and heavy ones are still reported one by one.
    """
    waiting = deque(numbers)
    running: dict[Any, list[int]] = {}
    finished: SimpleQueue[Any] = SimpleQueue()
    batch_size = 1
    while waiting or running:
        room = 2 * pool.size()  # so that a worker's next batch is already there
        while waiting and len(running) < room:
            fair = len(waiting) // (2 * room) + 1
            batch = [waiting.popleft() for _ in range(min(batch_size, fair))]
            future = pool.submit(list(map(part, batch)))
            running[future] = batch
            future.add_done_callback(finished.put)
        try:
            future = finished.get(timeout=0.5)
        except Empty:
            continue
        batch, results = running.pop(future), pool.results(future)
        waiting.extendleft(reversed(batch[len(results) :]))
        batch_size = min(2 * len(results), _LARGEST_BATCH)
        yield dict(zip(batch, results, strict=False))
