"""A child process that cannot outlive us, nor can anything that it starts."""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from time import monotonic
from typing import Any

import psutil

# Waits for its standard input to close, which happens however we die, and then kills the tree.
# A thread in the child could not do this: a solver inside C code keeps other threads from running.
_GUARD = """
import os, sys
sys.stdin.read()
if os.name == "nt":
    import subprocess
    if subprocess.call(["taskkill", "/F", "/T", "/PID", sys.argv[1]]):
        os.kill(int(sys.argv[1]), 9)  # where the tree cannot be ended, at least its root
else:
    os.killpg(int(sys.argv[1]), 9)
"""
# On Windows an environment's python.exe only starts this one, which killing it could miss.
_PYTHON = getattr(sys, "_base_executable", sys.executable) if os.name == "nt" else sys.executable
_FAMILY_SECONDS = 0.5  # listing descendants reads every process on the machine, so do it rarely


class ProcessTree:
    """A program in a process group of its own, where the terminal's Ctrl-C does not reach."""

    def __init__(self, command: Sequence[str], **popen_options: Any) -> None:
        apart: dict[str, Any] = {"start_new_session": True}
        if sys.platform == "win32":
            apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
        self.process = subprocess.Popen(command, **popen_options, **apart)
        self._guard = subprocess.Popen(
            [_PYTHON, "-I", "-S", "-c", _GUARD, str(self.process.pid)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            **apart,
        )
        self._root: psutil.Process | None = None
        with suppress(psutil.NoSuchProcess):  # a quick program has ended, and Windows forgets it
            self._root = psutil.Process(self.process.pid)
        self._family = {self._root} if self._root else set()
        self._listed = monotonic()
        self._killed = False

    def memory_mb(self) -> float:
        """The resident memory of the whole tree."""
        if monotonic() - self._listed > _FAMILY_SECONDS:
            self._list_family()
        total = 0
        for member in self._family:
            with suppress(psutil.Error):
                total += member.memory_info().rss
        return total / 2**20

    def disown(self) -> None:
        """In a forked copy of the parent, let go of the guard's pipe, and never end the tree."""
        self._killed = True
        for process in (self.process, self._guard):
            process.returncode = 0
            if process.stdin:
                process.stdin.close()

    def kill(self) -> None:
        """End the tree. It is safe to call this again."""
        if self._killed:
            return
        self._list_family()
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)
        for member in self._family:  # some may have left the group
            with suppress(psutil.Error):
                member.kill()
        self._guard.kill()
        self._guard.communicate()
        self.process.wait()
        self._killed = True

    def _list_family(self) -> None:
        self._family = {member for member in self._family if member.is_running()}
        with suppress(psutil.Error):
            self._family.update(self._root.children(recursive=True) if self._root else ())
        self._listed = monotonic()


def ending(returncode: int) -> str:
    """Say how a process ended."""
    with suppress(ValueError):
        return f"signal {signal.Signals(-returncode).name}"
    if returncode > 0xFFFF:  # a crash on Windows, whose codes are known in hexadecimal
        return f"exit code 0x{returncode:X}"
    return f"exit code {returncode}"
