"""A process's own peak resident memory."""

import re
import sys
from contextlib import suppress
from pathlib import Path

_STATUS = Path("/proc/self/status")
_PEAK = re.compile(rb"VmHWM:\s*(\d+)")


def reset_peak() -> None:
    """Forget the peak so far. Only Linux can."""
    with suppress(OSError):
        Path("/proc/self/clear_refs").write_text("5")


def peak_mb() -> float:
    # On Linux ru_maxrss is inherited from the parent, across exec too. VmHWM is our own.
    with suppress(OSError):
        with open(_STATUS, "rb", buffering=0) as status:
            found = _PEAK.search(status.read(2**16))
        if found:
            return int(found[1]) / 2**10
    if sys.platform == "win32":
        import psutil

        return float(psutil.Process().memory_info().peak_wset) / 2**20
    import resource

    unit = 2**20 if sys.platform == "darwin" else 2**10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit
