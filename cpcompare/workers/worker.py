"""The parent's side of a worker: a fresh interpreter that is called under limits."""

import os
import pickle
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from queue import Empty, Full, Queue
from threading import Thread
from typing import Any, Self, TypeVar

from cpcompare.core.bundled import PACKAGE
from cpcompare.core.libraries import fails_to_load, package_of
from cpcompare.core.status import Cause, Status
from cpcompare.workers.limits import Limits, Stopped
from cpcompare.workers.process import ProcessTree, ending

_Value = TypeVar("_Value")

# Our folder is on the path only while the package is found, and -P keeps the working folder off
# it, so that a user's own constraint.py or models.py shadows nothing.
_BOOT = (
    "import sys; sys.path.insert(0, sys.argv.pop()); import cpcompare; del sys.path[0]; "
    "from cpcompare.workers.server import serve; serve()"
)


class Worker:
    """Holds one object in another process. Any failure ends the process and raises Stopped.

    Functions and values travel by pickle. Code in the worker reports progress by `server.tell`.
    """

    def __init__(self, memory_mb: float, cwd: str | None = None) -> None:
        self.memory_mb = memory_mb
        self.peak_mb = 0.0  # the most that was seen from outside during the last call
        self.alive = True
        self.marks = b""  # those that the last call left, if it was stopped
        self._replies: Queue[tuple[str, Any]] = Queue(1000)  # a slow reader holds the worker back
        self._log = tempfile.TemporaryFile()  # noqa: SIM115  (for marks, and a crash dump)
        self._tree = ProcessTree(
            [sys.executable, "-P", "-c", _BOOT, os.path.dirname(PACKAGE)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            env=worker_environment(),
            cwd=cwd,
        )
        Thread(target=self._listen, daemon=True).start()

    def hold(
        self,
        make: Callable[..., object],
        *args: Any,
        seconds: float,
        hear: Callable[[Any], object] | None = None,
    ) -> None:
        """Run `make(*args)` in the worker, and keep what it makes there."""
        self._request((True, make, args), seconds, hear)

    def call(
        self,
        method: Callable[..., _Value],
        *args: Any,
        seconds: float,
        hear: Callable[[Any], object] | None = None,
    ) -> _Value:
        """Return `method(held, *args)`. `hear` gets whatever the worker tells meanwhile."""
        value: _Value = self._request((False, method, args), seconds, hear)
        return value

    def disown(self) -> None:
        """Let go of it, in a forked copy of its parent."""
        self.alive = False
        self._tree.disown()

    def close(self) -> None:
        self.alive = False
        self._tree.kill()
        self._log.close()
        with suppress(OSError):
            assert self._tree.process.stdin
            self._tree.process.stdin.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _request(self, request: Any, seconds: float, hear: Callable[[Any], object] | None) -> Any:
        self.marks, logged = b"", self._logged()
        try:
            assert self._tree.process.stdin
            with suppress(OSError):  # it has died, as the listener is about to say
                self._tree.process.stdin.write(packed(request))
                self._tree.process.stdin.flush()
            return self._wait(seconds, hear, logged)
        except BaseException:
            self._tree.kill()
            self.marks = re.sub(rb"[^\0\1]", b"", self._log_from(logged))
            self.close()
            raise

    def _logged(self) -> int:
        with suppress(ValueError, OSError):  # another thread has closed the worker
            return os.fstat(self._log.fileno()).st_size
        return 0

    def _log_from(self, start: int) -> bytes:
        """Only once the worker is dead, since it shares the place in the file."""
        with suppress(ValueError, OSError):
            self._log.seek(start)
            return self._log.read()
        return b""

    def _wait(self, seconds: float, hear: Callable[[Any], object] | None, logged: int) -> Any:
        limits, self.peak_mb = Limits(self._tree, seconds, self.memory_mb), 0.0
        while True:
            try:
                kind, value = self._replies.get(timeout=limits.pause)
            except Empty:  # if it has died, a child of its own is holding the pipe open
                kind = "gone" if self._tree.process.poll() and self._replies.empty() else "waiting"
            if kind == "value":
                return value
            if kind == "stopped":
                raise Stopped(*value)
            if kind == "gone":
                raise self._crash()
            if kind == "news" and hear:
                hear(value)
            if logged < (logged := self._logged()):
                limits.restart()
            try:
                limits.check()
            finally:
                self.peak_mb = limits.peak_mb

    def _crash(self) -> Stopped:
        with suppress(subprocess.TimeoutExpired):
            self._tree.process.wait(1)
        self._tree.kill()
        how = ending(self._tree.process.returncode)
        if package := package_of(self._importing()):
            return Stopped(Status.SKIPPED, fails_to_load(package, f"Python ended with {how}"))
        return Stopped(Status.ERROR, f"the interpreter ended with {how}", Cause.DIED)

    def _importing(self) -> list[str]:
        """The files whose top level was running at a crash, the outermost first."""
        dumps = self._log_from(0).decode("latin-1")
        last = dumps.rpartition("Windows fatal exception")[2]  # it dumps survivable ones too
        return re.findall(r'File "(.+)", line \d+ in <module>', last)[::-1]

    def _listen(self) -> None:
        assert self._tree.process.stdout
        with self._tree.process.stdout as channel:
            try:
                while True:
                    self._pass_on(pickle.load(channel))
            except (EOFError, pickle.UnpicklingError, OSError):
                self._pass_on(("gone", None))
            except Exception as error:
                self._pass_on(("stopped", (Status.ERROR, f"unreadable answer: {error}")))

    def _pass_on(self, reply: tuple[str, Any]) -> None:
        while self.alive:
            with suppress(Full):
                return self._replies.put(reply, timeout=1)
        return None


def packed(value: Any) -> bytes:
    """Pickle a value. What cannot go by its name, such as a lambda, goes as a copy."""
    with suppress(pickle.PicklingError, AttributeError, TypeError):
        return pickle.dumps(value)
    from cpcompare.core.pickling import pickle_function

    return pickle_function(value).data


def worker_environment() -> dict[str, str]:
    """One thread, one order of hashing, and somewhere to keep compiled code."""
    threads = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "NUMBA_NUM_THREADS")
    fixed = {"PYTHONHASHSEED": "0", "NUMBA_CACHE_DIR": cache_folder()}
    return dict(os.environ) | dict.fromkeys(threads, "1") | fixed


@cache
def cache_folder() -> str:
    """A folder that Numba can write to: without one, importing a kernel raises."""
    home = os.environ.get("LOCALAPPDATA") or os.environ.get("XDG_CACHE_HOME") or "~/.cache"
    usual = os.path.join(os.path.expanduser(home), "cpcompare")
    for folder in filter(None, (os.environ.get("NUMBA_CACHE_DIR"), usual)):
        with suppress(OSError):
            os.makedirs(folder, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            return os.path.abspath(folder)
    return _scratch_folder().name


@cache
def _scratch_folder() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="cpcompare-")  # private, and removed at exit
