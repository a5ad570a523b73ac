"""Whether a row has become slower than its baseline, as opposed to the machine being noisy."""

from cpcompare.comparing.plan import Plan
from cpcompare.comparing.report import Report
from cpcompare.comparing.results import Change, Result
from cpcompare.comparing.run import run
from cpcompare.core.progress import Progress
from cpcompare.core.status import Status
from cpcompare.core.wording import duration

SHORTEST = 2e-4  # seconds; shorter runs are mostly noise, and their time is not judged
_RERUNS = 3


def slowdown(
    saved: Report, old: Result, report: Report, new: Result, one_row: Plan, limit: float
) -> Change | None:
    """The change in a row's time, if it is over the limit in this run and in every rerun."""
    if not old.seconds or old.seconds < SHORTEST:
        return None
    same = all(saved.environment.get(key) == report.environment[key] for key in ("cpu", "python"))
    attempts = []
    for attempt in range(1 + _RERUNS):
        if attempt:
            new = run(one_row, Progress(bar=False)).comparisons[0].results[0]
        seconds = new.seconds or (one_row.settings.timeout if new.status is Status.TIMEOUT else 0)
        factor = seconds / old.seconds
        # A busy machine slows the calibration more than it slows a library's C++, so a baseline
        # from a busy moment looks better than it was. The clock then clears the row.
        if same and factor <= 1:
            return None
        if old.calibration and new.calibration:
            factor *= old.calibration / new.calibration
        if factor <= limit:
            return None
        attempts.append((factor, seconds))
    factor, seconds = min(attempts)
    after = f"{duration(seconds)}, {factor:.1f}x slower, allowing for the machine's speed"
    title = one_row.selection.instances[0].title
    return Change(title, old.solver, "time", duration(old.seconds), after)
