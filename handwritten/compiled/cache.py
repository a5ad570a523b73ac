"""Know, without loading it, whether Numba already holds a kernel's machine code."""

import hashlib
import sys
from pathlib import Path
from typing import Any

import numba
from llvmlite import binding


def fingerprint() -> str:
    """A digest of what the machine code depends on: this folder's source, Numba and the CPU."""
    sources = [
        (p.read_bytes(), p.stat().st_mtime) for p in sorted(Path(__file__).parent.glob("*.py"))
    ]
    tools = sys.version, numba.__version__
    cpu = binding.get_host_cpu_name(), numba.config.CPU_NAME, numba.config.CPU_FEATURES  # type: ignore[attr-defined]
    return hashlib.sha256(repr((sources, tools, cpu)).encode()).hexdigest()[:16]


def _marker(kernel: Any, name: str) -> Path:
    return Path(kernel.stats.cache_path, f"{name}-{fingerprint()}.compiled")


def remember(kernel: Any, name: str) -> None:
    """Leave an empty file beside the machine code of a kernel that has just run."""
    _marker(kernel, name).touch()


def remembers(kernel: Any, name: str) -> bool:
    return _marker(kernel, name).exists()
