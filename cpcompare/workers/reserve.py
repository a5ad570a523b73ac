"""Idle workers, kept from one call from Python to the next: starting one takes far longer.

A kept worker holds only libraries and our own code. It forgets a user's code before it rests, and
is not woken if a library or our code has changed. Like any worker, it dies with its parent.
"""

import atexit
import os
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from threading import Lock, Timer

from cpcompare.workers import resting
from cpcompare.workers.limits import Stopped
from cpcompare.workers.worker import Worker

MOST_KEPT = 16
IDLE_SECONDS = 600

_Environment = dict[str, str]
_wanted: ContextVar[_Environment | None] = ContextVar("keeping", default=None)
_lock = Lock()
_idle: list[tuple[Hashable, _Environment, Worker]] = []  # the longest idle first
_timers: list[Timer] = []


@contextmanager
def keeping_workers() -> Iterator[None]:
    """Inside this, supervisors take their workers from the reserve, and give them back."""
    environment = dict(os.environ)
    with _lock:
        _end([entry for entry in _idle if entry[1] != environment])
    token = _wanted.set(environment)
    try:
        yield
    finally:
        _wanted.reset(token)
        with _lock:
            while _timers:
                _timers.pop().cancel()
            _timers.append(Timer(IDLE_SECONDS, end_all))
            _timers[0].daemon = True
            _timers[0].start()


def take(purpose: Hashable) -> Worker | None:
    """A worker that last served the same purpose, if one is fit to serve again."""
    with _lock:
        entry = next((entry for entry in _idle if entry[:2] == (purpose, _wanted.get())), None)
        if entry is None:
            return None
        _idle.remove(entry)
    worker = entry[2]
    with suppress(Stopped, OSError):
        if worker.call(resting.wake, os.getcwd(), seconds=5):
            return worker
    worker.close()
    return None


def give_back(purpose: Hashable, worker: Worker) -> None:
    """Keep a worker, or else end it."""
    if (environment := _wanted.get()) is not None:
        with suppress(Stopped):
            if worker.call(resting.rest, seconds=5):
                with _lock:
                    _idle.append((purpose, environment, worker))
                    _end(_idle[:-MOST_KEPT])
                return
    worker.close()


@atexit.register
def end_all() -> None:
    """End every idle worker."""
    with _lock:
        _end(_idle[:])


def _end(entries: list[tuple[Hashable, _Environment, Worker]]) -> None:
    for entry in entries:
        _idle.remove(entry)
        entry[2].close()


def _disown() -> None:
    """In a forked child: the workers are the parent's, and must not outlive it for our sake."""
    global _lock
    _lock = Lock()
    _timers.clear()
    while _idle:
        _idle.pop()[2].disown()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown)
