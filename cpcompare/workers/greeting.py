"""The first code that a task runs on a Dask worker, which may have any cpcompare and any Python.

This file travels as text, since byte code crashes another version of Python. So it imports nothing
of ours at the top: the scheduler needs no cpcompare, and a worker that lacks it can still say so.
"""

import importlib
import socket
import sys


def call_remote(version: str, python: str, name: str | None, *args: object) -> tuple[str, object]:
    """Call a function of `remote`, if the versions here are the sender's."""
    place = f"a Dask worker on {socket.gethostname()}"
    if (ours := python_version()) != python:
        return "refused", other_python(place, ours, python)
    advice = f"install cpcompare {version} there, and restart the worker"
    try:
        theirs = importlib.import_module("cpcompare").__version__
        if theirs != version:
            return "refused", f"{place} has another version, cpcompare {theirs}: {advice}"
        remote = importlib.import_module("cpcompare.workers.remote")
    except (ImportError, AttributeError) as error:
        return "refused", f"{place} cannot import cpcompare ({error}): {advice}"
    outcome, value = getattr(remote, name)(*args) if name else ("value", None)
    return outcome, value if outcome == "value" else f"{place}: {value}"


def python_version() -> str:
    return f"{sys.version_info.major}.{sys.version_info.minor}"


def other_python(place: str, found: str, wanted: str) -> str:
    return f"{place} has another version, Python {found}: start it with Python {wanted}"
