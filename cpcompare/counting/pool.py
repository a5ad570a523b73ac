"""Share parts among workers, in batches, until each part has been counted once."""

import random
from collections import deque
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, Protocol

from cpcompare.counting.count_workers import CountWorkers
from cpcompare.counting.parts import Job, Part, PartCounter, Split

_LARGEST_BATCH = 1024
_NEIGHBOURS = 16  # parts that stay together: the tree moves cheaply from one to the next
_LOCAL_SECONDS = 0.1  # of work between two reports, unless one part takes longer


class Pool(Protocol):
    """Somewhere to count parts: this machine, or a cluster."""

    def size(self) -> int:
        """How many parts it can count at once, just now."""

    def submit(self, parts: Sequence[Part]) -> Any:
        """Start on a batch, and return a future that has `add_done_callback`."""

    def counts(self, future: Any) -> list[int]:
        """The counts of a batch's first parts: as many as there was time for, and at least one."""


class LocalPool:
    """This machine's cores."""

    def __init__(self, job: Job, workers: int, say: Callable[[str], object]) -> None:
        self._workers = workers
        self._count_workers = CountWorkers(job, say)
        self._threads = ThreadPoolExecutor(workers)

    def split(self) -> Split:
        """One worker splits the count while the others start."""
        split = self._threads.submit(self._count_workers.call, PartCounter.split)
        for _ in range(self._workers - 1):
            self._threads.submit(self._count_workers.call, PartCounter.prepare)
        while True:
            with suppress(TimeoutError):  # on Windows, Ctrl-C cannot end an endless wait
                return split.result(timeout=0.5)

    def size(self) -> int:
        return self._workers

    def submit(self, parts: Sequence[Part]) -> Future[list[int]]:
        return self._threads.submit(
            self._count_workers.call, PartCounter.count, parts, _LOCAL_SECONDS
        )

    def counts(self, future: Future[list[int]]) -> list[int]:
        return future.result()

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._count_workers.close()


def share(pool: Pool, parts: Sequence[Part], done: Collection[int]) -> Iterator[dict[int, int]]:
    """Yield the counts of the parts not `done`, by number, as they come in.

    A worker hands back what it had no time for, so a batch can be generous: tiny parts cost few
    round trips, and heavy ones are still reported one by one.
    """
    waiting = deque(number for number in _mixed(len(parts)) if number not in done)
    running: dict[Any, list[int]] = {}
    finished: SimpleQueue[Any] = SimpleQueue()
    batch_size = 1
    while waiting or running:
        room = 2 * pool.size()  # so that a worker's next batch is already there
        while waiting and len(running) < room:
            fair = len(waiting) // (2 * room) + 1
            batch = [waiting.popleft() for _ in range(min(batch_size, fair))]
            future = pool.submit([parts[number] for number in batch])
            running[future] = batch
            future.add_done_callback(finished.put)
        try:
            future = finished.get(timeout=0.5)
        except Empty:
            continue
        batch, counts = running.pop(future), pool.counts(future)
        waiting.extendleft(reversed(batch[len(counts) :]))
        batch_size = min(2 * len(counts), _LARGEST_BATCH)
        yield dict(zip(batch, counts, strict=False))


def _mixed(total: int) -> Iterator[int]:
    """Shuffle the parts' numbers. Neighbours are alike, so order would skew the time left."""
    run = min(_NEIGHBOURS, total // 256 + 1)
    starts = list(range(0, total, run))
    random.Random(0).shuffle(starts)
    for start in starts:
        yield from range(start, min(start + run, total))
