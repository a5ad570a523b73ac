"""The machine and the versions that a run was made with."""

import os
import platform
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache, lru_cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from cpcompare.core.version import VERSION


def describe_machine(distributions: Iterable[str]) -> dict[str, Any]:
    """The `environment` of a JSON report, with the versions of those libraries that are here."""
    folders = filter(os.path.isdir, sys.path[1:])  # whose dates change when a library is installed
    installed = tuple(os.stat(folder).st_mtime_ns for folder in folders)
    return {
        "python": platform.python_version(),
        "cpu": _cpu(),
        "cores": os.cpu_count(),
        "system": f"{platform.system()} {platform.machine()}",
        "date": datetime.now(UTC).isoformat(timespec="seconds"),
        "packages": {"cpcompare": VERSION, **_versions(tuple(distributions), installed)},
    }


def differences(earlier: Mapping[str, Any], later: Mapping[str, Any]) -> Iterator[str]:
    """How the machine, Python and the packages differ between two environments."""

    def facts(environment: Mapping[str, Any]) -> dict[str, Any]:
        packages = environment.get("packages")
        system = {key: environment.get(key) for key in ("python", "cpu", "system", "cores")}
        return system | (packages if isinstance(packages, dict) else {})

    return changes(facts(earlier), facts(later))


def changes(before: dict[str, Any], now: dict[str, Any], lack: str = "absent") -> Iterator[str]:
    """A few words on each name whose value differs."""
    for name in before | now:
        if before.get(name) != now.get(name):
            yield f"{name} was {before.get(name) or lack}, is {now.get(name) or lack}"


@lru_cache(1)
def _versions(distributions: tuple[str, ...], installed: object) -> dict[str, str]:
    versions = {}
    for name in distributions:
        with suppress(PackageNotFoundError):
            versions[name] = version(name)
    return versions


@cache
def _cpu() -> str:
    with suppress(OSError, subprocess.SubprocessError):
        if sys.platform == "darwin":
            command = ["sysctl", "-n", "machdep.cpu.brand_string"]
            return subprocess.check_output(command, text=True, timeout=5).strip()
        if found := re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text()):
            return found[1]
    return platform.processor() or platform.machine()
