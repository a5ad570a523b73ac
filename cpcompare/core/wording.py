"""Numbers, times and lists as people read them."""

import os
import re
import shlex
import subprocess
from collections.abc import Sequence
from decimal import Decimal
from zlib import crc32

from cpcompare.core.values import Number


def digits(value: Number) -> str:
    """Every digit. `str` refuses an int of more than 4,300."""
    return f"{Decimal(value):f}"


def number(value: Number, room: int = 40) -> str:
    """With thousands separators if that fits in `room` characters, or else rounded."""
    exact = Decimal(value)
    text = f"{exact:,f}" if exact.adjusted() < room else ""
    return text if 0 < len(text) <= room else f"~{exact:.4e}"


def amount(count: int, noun: str) -> str:
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def figures(value: float) -> str:
    """Three significant figures, or more before the point."""
    return f"{value:,.{0 if value >= 99.95 else 1 if value >= 9.995 else 2}f}"


def duration(seconds: float) -> str:
    for unit, size in (("s", 1.0), ("ms", 1e-3)):
        if seconds >= 0.9995 * size:
            return f"{figures(seconds / size)} {unit}"
    return f"{figures(seconds * 1e6)} µs"


def listed(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


def shortened(text: str, room: int = 80) -> str:
    """Cut the middle out of a long text. A checksum stands there, so two texts stay distinct."""
    if len(text) <= room:
        return text
    mark = f"...{crc32(text.encode(errors='backslashreplace')):08x}..."
    end = (room - len(mark)) // 3
    return text[: 2 * end] + mark + text[-end:]


def printable(text: str) -> str:
    """Replace control characters, which would act on a terminal, and stray surrogates."""
    return re.sub("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]", "?", text)


def command_line(arguments: Sequence[str]) -> str:
    """The command, quoted for this system's shell."""
    words = ["cpcompare", *arguments]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
