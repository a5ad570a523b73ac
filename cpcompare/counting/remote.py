"""A Dask worker's side of a count.

Each of its threads hands its parts to a process of our own. So searches in Python do not share a
lock, a user's problem file leaves nothing behind in the Dask worker, and a part can be stopped.
"""

import pickle
import zlib
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock, Thread
from time import monotonic, sleep

from distributed import get_worker

from cpcompare.counting.count_workers import CountWorkers
from cpcompare.counting.parts import PartCounter
from cpcompare.workers.limits import Stopped

_BATCH_SECONDS = 0.5  # of work between two reports, unless one part takes longer
_IDLE_SECONDS = 30  # after which a count is taken to have been killed

_lock = Lock()
_counts: dict[str, "_RemoteCount"] = {}  # by the count's token


class _RemoteCount:
    """One count, as this Dask worker holds it."""

    def __init__(self, packed_job: bytes) -> None:
        job, name, parts, files = pickle.loads(zlib.decompress(packed_job))
        self.folder = TemporaryDirectory(dir=get_worker().local_directory)
        for relative, source in files.items():
            path = Path(self.folder.name, relative)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(source)
        if files:  # of which the problem file is the first
            job = replace(job, problem=str(Path(self.folder.name, next(iter(files)))))
        self.counters = CountWorkers(job, say=lambda _: None)
        self.busy, self.used = 0, monotonic()
        self._wanted, self._checked = (name, parts), False

    def has_same_parts(self) -> bool:
        """Whether the number of a compiled part means here what it means to the sender."""
        if not self._checked:
            split = self.counters.call(PartCounter.split)
            self._checked = (split.name, len(split.parts)) == self._wanted
        return self._checked


def count(token: str, packed_job: bytes, batch: bytes) -> tuple[str, object]:
    with _lock:
        if token not in _counts:
            _counts[token] = _RemoteCount(packed_job)
            Thread(target=_end_when_idle, args=(token,), daemon=True).start()
        running = _counts[token]
        running.busy += 1
    try:
        parts = pickle.loads(batch)
        if isinstance(parts[0], int) and not running.has_same_parts():
            return "refused", "its cpcompare splits the count in another way: install the same one"
        return "value", running.counters.call(PartCounter.count, parts, _BATCH_SECONDS)
    except Stopped as stop:
        return "failed", stop.note
    finally:
        with _lock:
            running.busy, running.used = running.busy - 1, monotonic()


def dismiss(token: str) -> tuple[str, object]:
    """End a count's processes. It is remembered a while, to turn late tasks away."""
    if running := _counts.get(token):
        running.counters.close()
    return "value", None


def _end_when_idle(token: str) -> None:
    running = _counts[token]
    while True:
        sleep(1)
        with _lock:
            if not running.busy and monotonic() - running.used > _IDLE_SECONDS:
                running.counters.close()
                running.folder.cleanup()
                del _counts[token]
                return
