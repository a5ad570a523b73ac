"""Whether a row has become slower than its baseline, as opposed to the machine being noisy."""

from cpcompare.comparing import Plan, run
from cpcompare.progress import Progress
from cpcompare.reporting.words import duration
from cpcompare.results import Change, Report, Result, Status

SHORTEST = 2e-4  # seconds; shorter runs are mostly noise, and their time is not judged
_RERUNS = 3


def slowdown(
    saved: Report, old: Result, report: Report, new: Result, one_row: Plan, limit: float
) -> Change | None:
    """Noise only ever adds time, so compare the best pass then with the best of any rerun now."""
    if not old.seconds or old.seconds < SHORTEST:
        return None
    before = min(seconds for seconds in (old.seconds, *old.samples) if seconds > 0)
    best = machine = float("inf")
    for attempt in range(1 + _RERUNS):
        if attempt:
            report = run(one_row, Progress(bar=False))
            new = report.comparisons[0].results[0]
        timed_out = new.status is Status.TIMEOUT
        best = min(best, *new.samples or [one_row.settings.timeout if timed_out else 0])
        machine = min(machine, _machine_factor(saved, report))
        # One slow calibration may be noise too, so it excuses nothing until the reruns confirm it.
        if best <= limit * before * min(machine, 1):
            return None
    if (factor := best / before / machine) <= limit:
        return None
    title = one_row.selection.instances[0].title
    after = f"{duration(best)}, {factor:.1f}x slower after calibration"
    return Change(title, old.solver, "time", duration(before), after)


def _machine_factor(saved: Report, report: Report) -> float:
    """How much longer the calibration run takes now."""
    before, now = (one.environment.get("calibration_seconds") for one in (saved, report))
    if not (isinstance(before, float) and isinstance(now, float) and before > 0):
        return 1.0
    same = all(saved.environment.get(key) == report.environment[key] for key in ("cpu", "python"))
    # The same machine has not become faster: its first calibration was disturbed.
    return max(1.0, now / before) if same else now / before
