"""A count that a test can hold in mid-run: see fixtures/thirds.py."""

import sys
import time
from contextlib import contextmanager

import psutil
import pytest

from tests.support.cli import ROOT, start

THIRDS = len(range(0, 5000, 3))
posix = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")


def thirds(folder):
    return "--problem", ROOT / "tests/fixtures/thirds.py", "--folder", folder


def until(condition):
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value


def trapped(folder):
    """The processes that have begun the part that can be held."""
    return [int(path.name.partition("-")[2]) for path in folder.glob("trapped-*")]


def ended(*pids):
    def alive(pid):
        try:
            return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return until(lambda: not any(map(alive, pids)))


@contextmanager
def held(folder, *options):
    """A count, and the id of its worker that is stuck until the file `hold` is removed."""
    (folder / "hold").touch()
    with start("count --format json", *thirds(folder), *options) as process:
        try:
            until(lambda: trapped(folder) or process.poll() is not None)
            assert process.poll() is None, process.stderr.read()
            yield process, trapped(folder)[0]
        finally:
            process.kill()
            (folder / "hold").unlink(missing_ok=True)
