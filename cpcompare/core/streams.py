"""Standard output and error. A reader that has left is no error, and changes no exit code."""

import errno
import os
import sys
from contextlib import suppress
from io import TextIOWrapper
from typing import TextIO


def prepare_streams() -> None:
    """Stand in for a closed stream, write UTF-8 to files and pipes, and fail on no character."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # in this order each gets its own descriptor back
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            keep = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=stream.encoding if keep else "utf-8", errors="replace")


def show(text: str, utf8: bool = False) -> bool:
    """Write to standard output, and return whether anybody still reads it.

    `utf8` is for a file format, whose encoding must not depend on the terminal's.
    """
    try:
        if utf8 and hasattr(sys.stdout, "buffer"):
            sys.stdout.buffer.write(text.encode(errors="backslashreplace"))
        else:
            sys.stdout.write(text)
        sys.stdout.flush()
    except OSError as error:
        _discard(sys.stdout)
        if isinstance(error, ConnectionError) or error.errno in (errno.EINVAL, errno.EBADF):
            return False  # Windows calls a closed pipe EINVAL
        raise
    return True


def say(message: str, end: str = "\n") -> None:
    """Write to standard error, if that can be done."""
    try:
        print(message, end=end, file=sys.stderr, flush=True)
    except OSError:
        _discard(sys.stderr)


def _discard(stream: TextIO) -> None:
    """Drop what could not be written, or Python tries again at exit and complains."""
    with suppress(OSError), open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())
