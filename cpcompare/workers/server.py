"""The worker's own side: answer the parent's calls, on a channel that a solver cannot print to."""

import faulthandler
import os
import pickle
import sys
import time
from typing import Any, BinaryIO, NamedTuple

from cpcompare.core.errors import describe
from cpcompare.core.libraries import library_fault
from cpcompare.core.status import Cause, Status

RECURSION_LIMIT = 3000  # deeper generators can overflow the C stack, which is 1 MB on Windows


class _Start(NamedTuple):
    time: float
    path: list[str]


AT_START = _Start(time.time() - 0.1, sys.path[:])  # a few of our files were read before this
_channel: list[BinaryIO] = []
_log: list[int] = []  # a file that the parent looks at without being woken


def serve() -> None:
    """Answer calls until the parent closes the pipe."""
    requests = os.fdopen(os.dup(0), "rb")
    _channel.append(os.fdopen(os.dup(1), "wb"))
    nowhere = os.open(os.devnull, os.O_RDWR)
    _log.append(os.dup(2))
    faulthandler.enable(_log[0], all_threads=False)  # so the parent can see where a crash was
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    sys.stdout = sys.stderr = os.fdopen(nowhere, "w", encoding="utf-8", errors="replace")
    sys.setrecursionlimit(RECURSION_LIMIT)
    sys.set_int_max_str_digits(0)

    held = None
    while requests.peek(1):
        try:
            keep, function, args = pickle.load(requests)
            if keep:
                held = function(*args)
            _send("value", None if keep else function(held, *args))
        except BaseException as error:  # sys.exit in a solver too
            _send("stopped", _outcome(error))


def in_worker() -> bool:
    """Whether this process is a worker."""
    return bool(_channel)


def tell(news: Any) -> None:
    """Pass something to the parent while a call is still running."""
    _send("news", news)


def mark(kind: int) -> None:
    """Begin a step of a call. The time limit starts anew, and `Worker.marks` gains 0 or 1."""
    os.write(_log[0], bytes([kind]))


def _send(kind: str, value: Any) -> None:
    _channel[0].write(pickle.dumps((kind, value)))
    _channel[0].flush()


def _outcome(error: BaseException) -> tuple[Status, str] | tuple[Status, str, Cause]:
    """The arguments of the parent's Stopped. Running out of memory or depth is not a fault."""
    if isinstance(error, MemoryError):
        return Status.MEMORY, "ran out of memory"
    if isinstance(error, RecursionError):
        return (
            Status.MEMORY,
            f"recursion deeper than {sys.getrecursionlimit():,} calls",
            Cause.TOO_DEEP,
        )
    if isinstance(error, TimeoutError):
        return Status.TIMEOUT, str(error)
    if isinstance(error, NotImplementedError) and str(error):
        return Status.SKIPPED, str(error)
    if why := library_fault(error):
        return Status.SKIPPED, why
    return Status.ERROR, describe(error)
