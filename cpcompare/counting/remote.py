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

from cpcompare.counting.crew import Crew
from cpcompare.counting.parts import Counter
from cpcompare.workers.worker import Stopped

_BATCH_SECONDS = 0.5  # of work between two reports, unless one part takes longer
_IDLE_SECONDS = 30  # after which a count is taken to have been killed

_lock = Lock()
_visits: dict[str, "_Visit"] = {}  # by the count's token


class _Visit:
    """One count's stay on this Dask worker."""

    def __init__(self, parcel: bytes) -> None:
        job, name, parts, files = pickle.loads(zlib.decompress(parcel))
        self.folder = TemporaryDirectory(dir=get_worker().local_directory)
        for relative, source in files.items():
            path = Path(self.folder.name, relative)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(source)
        if files:  # of which the problem file is the first
            job = replace(job, problem=str(Path(self.folder.name, next(iter(files)))))
        self.crew = Crew(job, say=lambda _: None)
        self.busy, self.used = 0, monotonic()
        self._wanted, self._checked = (name, parts), False

    def has_same_parts(self) -> bool:
        """A compiled part is only a number, which must mean here what it means to the sender."""
        if not self._checked:
            split = self.crew.call(Counter.split)
            self._checked = (split.name, len(split.parts)) == self._wanted
        return self._checked


def count(token: str, parcel: bytes, batch: bytes) -> tuple[str, object]:
    with _lock:
        if token not in _visits:
            _visits[token] = _Visit(parcel)
            Thread(target=_end_when_idle, args=(token,), daemon=True).start()
        visit = _visits[token]
        visit.busy += 1
    try:
        parts = pickle.loads(batch)
        if isinstance(parts[0], int) and not visit.has_same_parts():
            return "refused", "its cpcompare splits the count in another way: install the same one"
        return "value", visit.crew.call(Counter.count, parts, _BATCH_SECONDS)
    except Stopped as stop:
        return "failed", stop.note
    finally:
        with _lock:
            visit.busy, visit.used = visit.busy - 1, monotonic()


def dismiss(token: str) -> tuple[str, object]:
    """End a count's processes. Its visit is remembered a while, to turn late tasks away."""
    if visit := _visits.get(token):
        visit.crew.close()
    return "value", None


def _end_when_idle(token: str) -> None:
    visit = _visits[token]
    while True:
        sleep(1)
        with _lock:
            if not visit.busy and monotonic() - visit.used > _IDLE_SECONDS:
                visit.crew.close()
                visit.folder.cleanup()
                del _visits[token]
                return
