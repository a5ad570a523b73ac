"""A warm worker's way through many short runs, where a message for each would cost more than it.

Each instance gets the same checks as it would alone. Before each pass the worker leaves a mark, at
which the parent starts the time limit anew. Anything but a short, uneventful run ends the batch,
and the parent takes that instance over.
"""

import gc
from collections.abc import Sequence
from dataclasses import dataclass, field
from time import perf_counter

from cpcompare.comparing.passes import SPENT_MB, Audit, Passes, Sample, calibration
from cpcompare.comparing.sampling import Sampling
from cpcompare.core.digest import Fault
from cpcompare.core.values import Instance, Mode
from cpcompare.workers import memory
from cpcompare.workers.server import mark

FIRST_PASS, LATER_PASS = 0, 1  # the marks
SHORT_SECONDS = 0.05

_BATCH_SECONDS = 0.1  # after which no further instance is begun
_CALIBRATED_SECONDS = 0.02  # for which one calibration serves


@dataclass
class Runs:
    """The passes that one instance has had."""

    first: Sample
    idle_mb: float
    samples: list[Sample] = field(default_factory=list)  # empty unless every pass was made
    again: Sample | None = None  # an untimed pass whose answer must be the same
    audit: Audit | Fault | None = None  # or else this, for a solver that lists in `count` mode


def run_batch(
    passes: Passes, cases: Sequence[tuple[Instance, int]], sampling: Sampling, timeout: float
) -> tuple[list[Runs], bool]:
    """Run the first instance with its seed, and more if there is time. Say if memory is spent."""
    done: list[Runs] = []
    idle_mb = floor_mb = passes.begin(cases[0][0])[0]
    start, calibrated = perf_counter(), -1.0
    for place, (passes.instance, seed) in enumerate(cases):
        if perf_counter() - calibrated > _CALIBRATED_SECONDS:
            speed, calibrated = min(calibration(), calibration()), perf_counter()
        gc.collect(0)
        mark(FIRST_PASS)
        done.append(runs := Runs(passes.solve(seed, speed, report=place), idle_mb))
        first = runs.first
        if first.seconds < min(SHORT_SECONDS, timeout) and not (first.fault or first.imported):
            _complete(passes, runs, seed, sampling, timeout)
        peak_mb = memory.peak_mb()
        if not runs.samples or peak_mb > idle_mb + SPENT_MB:
            return done, bool(runs.samples)
        if perf_counter() - start > _BATCH_SECONDS:
            break
        if peak_mb > floor_mb + 1:
            memory.reset_peak()
            floor_mb = memory.peak_mb()
    return done, False


def _complete(passes: Passes, runs: Runs, seed: int, sampling: Sampling, timeout: float) -> None:
    first = runs.first
    samples = [] if passes.mode is Mode.BEST else [first]  # which stopped to tell of its solutions
    while not sampling.is_enough(samples):
        gc.collect(0)
        mark(LATER_PASS)
        samples.append(passes.solve(seed, first.calibration))
    mark(LATER_PASS)
    if passes.mode is Mode.COUNT and first.lists:
        runs.audit = passes.audit(first.count or 0, timeout)
    else:
        runs.again = passes.solve(seed, first.calibration, counting=True)
    if runs.audit or runs.again:
        runs.samples = samples
