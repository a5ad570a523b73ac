"""Compile with Numba, and keep the machine code on disk safely.

Numba's cache notices an edit only in the file of the function that it stores, not in the files of
the functions that it calls, and it knows nothing of our choice of vector instructions. So each
kernel is stored under a name that holds a digest of everything its machine code depends on.
"""

import hashlib
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

from .cpu import FEATURES, NAME, PATH

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """A function that Python calls: compiled once, stored, and run without the GIL."""
    files = sorted(Path(__file__).parent.glob("*.py"))
    sources = [(file.read_bytes(), file.stat().st_mtime) for file in files]
    inputs = sources, function.__module__, sys.version, numba.__version__, NAME, FEATURES, PATH
    function.__qualname__ += "_" + hashlib.sha256(repr(inputs).encode()).hexdigest()[:16]
    return cast(Function, numba.njit(cache=True, nogil=True)(function))


def helper(function: Function) -> Function:
    """A function that kernels call: compiled into them, with no test for division by zero."""
    register_jitable(error_model="numpy", no_cfunc_wrapper=True)(function)
    return function


def is_stored(compiled: Any) -> bool:
    """Whether this kernel can be called with no compiling."""
    files = Path(compiled.stats.cache_path).glob(f"*{compiled.py_func.__qualname__}*.nbc")
    return bool(compiled.signatures) or any(files)
