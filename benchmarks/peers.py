"""NuCS and CPMpy beside our solvers, on all solutions of 10 and 12 queens.

NuCS pins its own Numba, so both run in another environment, whose Python is given by --peers.
"""

import json
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks._compared import seconds
from benchmarks.figure import SETTINGS, Figure, speedup

_OURS = ("cpsat-tuned", "bitmask", "compiled")
_PEERS = {"nucs": "NuCS", "cpmpy": "CPMpy"}
_COUNTS = {10: 724, 12: 14200}  # OEIS A000170


def figures() -> Iterator[Figure]:
    for n, count in _COUNTS.items():
        ours = dict(zip(_OURS, seconds("queens", ",".join(_OURS), n=n, repeat=5), strict=True))
        for solver, taken in ours.items():
            yield Figure(f"{n} queens, {solver}", f"{taken:.3g} s")
        for library, name in _PEERS.items():
            if not (peer := _run(library, n)):
                yield Figure(f"{n} queens, {name}", "not installed (see --peers)")
                continue
            if peer["count"] != count:
                raise RuntimeError(f"{name} found {peer['count']} solutions, not {count}")
            for solver, taken in ours.items():
                what = f"{n} queens, {solver} over {name} {peer['version']}"
                yield speedup(what, peer["seconds"], taken)


def _run(library: str, n: int) -> dict[str, Any]:
    if SETTINGS.peers is None:
        return {}
    command = [SETTINGS.peers, "-I", str(Path(__file__).with_name("_peer.py")), library, str(n)]
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    measured: dict[str, Any] = json.loads(output.splitlines()[-1])
    return measured
