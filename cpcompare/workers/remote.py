"""A Dask worker's side of a job.

Each of its threads hands its parts to a process of our own. So searches in Python do not share a
lock, a user's problem file leaves nothing behind in the Dask worker, and a part can be stopped.
"""

import pickle
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock, Thread
from time import monotonic, sleep

from distributed import get_worker

from cpcompare.core.errors import InputError
from cpcompare.workers.crew import Crew
from cpcompare.workers.limits import Stopped

_BATCH_SECONDS = 0.5  # of work between two reports, unless one part takes longer
_IDLE_SECONDS = 30  # after which a job is taken to have been killed

_lock = Lock()
_jobs: dict[str, "_RemoteJob"] = {}  # by the job's token


class _RemoteJob:
    """One job, as this Dask worker holds it."""

    def __init__(self, packed_job: bytes) -> None:
        job, files = pickle.loads(zlib.decompress(packed_job))
        self.folder = TemporaryDirectory(dir=get_worker().local_directory)
        for relative, source in files.items():
            path = Path(self.folder.name, relative)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(source)
        if files:  # of which the problem file is the first
            job = job.moved(str(Path(self.folder.name, next(iter(files)))))
        self.crew = Crew(job, say=lambda _: None)
        self.busy, self.used = 0, monotonic()


def work(token: str, packed_job: bytes, batch: bytes) -> tuple[str, object]:
    with _lock:
        if token not in _jobs:
            _jobs[token] = _RemoteJob(packed_job)
            Thread(target=_end_when_idle, args=(token,), daemon=True).start()
        running = _jobs[token]
        running.busy += 1
    try:
        return "value", running.crew.work(pickle.loads(batch), _BATCH_SECONDS)
    except InputError as error:
        return "refused", str(error)
    except Stopped as stop:
        return "failed", stop.note
    finally:
        with _lock:
            running.busy, running.used = running.busy - 1, monotonic()


def dismiss(token: str) -> tuple[str, object]:
    """End a job's processes. It is remembered a while, to turn late tasks away."""
    if running := _jobs.get(token):
        running.crew.close()
    return "value", None


def _end_when_idle(token: str) -> None:
    running = _jobs[token]
    while True:
        sleep(1)
        with _lock:
            if not running.busy and monotonic() - running.used > _IDLE_SECONDS:
                running.crew.close()
                running.folder.cleanup()
                del _jobs[token]
                return
