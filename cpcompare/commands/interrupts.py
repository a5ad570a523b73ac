"""Ctrl-C and `kill`: the first one stops a command, which then has time to save what it has."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from time import monotonic

GRACE_SECONDS = 5  # after which another Ctrl-C stops the saving too


@contextmanager
def one_interrupt(ending: bool) -> Iterator[None]:
    """Raise KeyboardInterrupt at a signal, unless it comes close behind another.

    If the process is `ending` because of one, later ones are ignored: they would replace its exit
    code.
    """
    last = -inf

    def interrupt(*_: object) -> None:
        nonlocal last
        if monotonic() - last > GRACE_SECONDS:
            last = monotonic()
            raise KeyboardInterrupt

    allowed = threading.current_thread() is threading.main_thread()
    before = {
        number: signal.signal(number, interrupt)
        for number in (signal.SIGINT, signal.SIGTERM)
        if allowed and signal.getsignal(number) not in (signal.SIG_IGN, None)
    }
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, signal.SIG_IGN if ending and last > -inf else handler)
