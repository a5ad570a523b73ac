"""A clock for timed passes. It stands still while the harness does work of its own."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter

_stopped = 0.0  # seconds, so far


def now() -> float:
    """The seconds since some moment, without those spent `off_the_clock`."""
    return perf_counter() - _stopped


@contextmanager
def off_the_clock() -> Iterator[None]:
    """Leave what is done inside out of the solver's time."""
    global _stopped
    start = perf_counter()
    try:
        yield
    finally:
        _stopped += perf_counter() - start
