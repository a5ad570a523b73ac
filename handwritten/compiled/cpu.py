"""The CPU that Numba compiles for, and the *path*: the vector instructions we use on it."""

import os

from numba.core.registry import cpu_target

_NEEDS = {"avx512": {"+avx512f"}, "avx2": {"+avx2"}, "portable": set()}

_, NAME, FEATURES = cpu_target.target_context.codegen().magic_tuple()

PATHS = tuple(path for path, needs in _NEEDS.items() if needs <= set(FEATURES.split(",")))
"""Those that this CPU can run, fastest first."""

PATH = os.environ.get("CPCOMPARE_KERNEL") or PATHS[0]
if PATH not in PATHS:
    raise ValueError(f"CPCOMPARE_KERNEL is {PATH!r}, but this CPU runs only {', '.join(PATHS)}")
