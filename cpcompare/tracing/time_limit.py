"""Stop work that runs in this process, even where it calls nothing of ours."""

import signal
from _thread import interrupt_main
from collections.abc import Callable
from threading import Timer


class _OutOfTime(BaseException):
    """Not an Exception, so that a user's `except Exception` lets it by."""


def finishes(work: Callable[[], object], seconds: float) -> bool:
    """Call `work` in the main thread, and abandon it wherever it is when the time is up.

    Windows has no alarm signal, so a timer imitates Ctrl-C. A real one still gets through.
    """
    working, due = True, False

    def ring() -> None:
        nonlocal due
        due = True
        interrupt_main()

    def interrupted(number: int, frame: object) -> None:
        if not due:
            raise KeyboardInterrupt
        if working:
            raise _OutOfTime

    timer = Timer(seconds, ring)
    previous = signal.signal(signal.SIGINT, interrupted)
    try:
        timer.start()
        try:
            work()
        finally:
            working = False
    except _OutOfTime:
        return False
    finally:
        timer.cancel()
        timer.join()
        signal.signal(signal.SIGINT, previous)
    return True
