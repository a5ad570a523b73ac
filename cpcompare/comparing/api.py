"""The Python way to run a comparison."""

import os
from collections.abc import Iterable
from typing import Any

from cpcompare.comparing.plan import make_plan
from cpcompare.comparing.report import Report
from cpcompare.comparing.run import run
from cpcompare.core.progress import Progress


def compare(
    problem: str | os.PathLike[str],
    *,
    mode: str | None = None,
    solvers: str | Iterable[str] | None = None,
    timeout: float | None = None,
    memory: float | None = None,
    repeat: int | None = None,
    threads: int | None = None,
    strict: bool = False,
    **options: Any,
) -> Report:
    """Run solvers side by side and judge them: `compare("queens", n=range(4, 11))`.

    `options` are the problem's own, `seed` and `instance`. A bad one raises InputError at once.
    """
    limits = {
        "timeout": timeout,
        "memory": memory,
        "repeat": repeat,
        "threads": threads,
        "strict": strict,
    }
    return run(make_plan(os.fspath(problem), options, mode, solvers, limits), Progress(bar=False))
