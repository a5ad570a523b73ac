"""Run again what a saved report ran, and say what has changed."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from cpcompare.comparing import Plan, fingerprint, run
from cpcompare.errors import InputError
from cpcompare.judging import overall
from cpcompare.planning import make_plan
from cpcompare.problem import Instance
from cpcompare.progress import Progress
from cpcompare.reporting.saved import jsonable
from cpcompare.reporting.words import duration, number
from cpcompare.results import Change, Comparison, Regression, Report, Result, Status, Verdict

_WATCHED = {"count": "count", "digest": "digest", "objective": "optimum", "nodes": "node count"}
_SHORTEST = 2e-4  # seconds; shorter runs are mostly noise, and their time is not judged
_RERUNS = 3


def plan_again(
    saved: Report,
    path: str,
    problem: str | None,
    options: Mapping[str, Any],
    mode: str | None,
    solvers: str | None,
    limits: Mapping[str, Any],
    guests: Sequence[str],
) -> Plan:
    """The plan that made `saved`, except for what the other arguments choose."""
    if not saved.comparisons:
        raise InputError(f"{path} holds no comparison")
    first = saved.comparisons[0]
    limits = asdict(saved.settings) | {k: v for k, v in limits.items() if v not in (None, False)}
    problem = problem or _beside(first.problem, path)
    if Path(problem).name != Path(first.problem).name:
        return make_plan(problem, options, mode, solvers, limits, guests)

    if solvers is None:
        earlier = [_beside(one, path) for flag, one in pairwise(saved.command) if flag == "--with"]
        guests = guests or earlier
        names = dict.fromkeys(one.solver for row in saved.comparisons for one in row.results)
        solvers = ",".join(list(names)[: len(names) - len(earlier)])
    inherited = _saved_options(saved, path)
    if options.keys() - inherited.keys() - {"instance", "seed"}:  # another kind of instance
        inherited = {}
    chosen = {"seed": saved.settings.seed or None, **inherited, **options}
    return make_plan(problem, chosen, mode or first.mode, solvers, limits, guests)


def _saved_options(saved: Report, path: str) -> dict[str, Any]:
    """One set of options that gives every saved instance: a sweep, a file, or a single one."""
    options = dict(saved.comparisons[0].instance)
    if len(saved.comparisons) > 1:
        options.pop("instance", None)
        if "n" in options:
            options["n"] = [one.instance.get("n") for one in saved.comparisons]
    if isinstance(options.get("input"), str):
        options["input"] = _beside(options["input"], path)
    return options


def _beside(name: str, baseline: str) -> str:
    """Look for a file where the run named it, and then beside the baseline."""
    nearby = os.path.join(os.path.dirname(baseline), name)
    return nearby if not os.path.exists(name) and os.path.isfile(nearby) else name


def against(
    saved: Report, path: str, plan: Plan, progress: Progress, max_slowdown: float | None
) -> Report:
    """Run the plan, and add to its report what differs from `saved`."""
    earlier = [_counterpart(saved, plan, instance) for instance in plan.selection.instances]
    names = {solver.name for solver in plan.solvers}
    if not any(one.solver in names for old in earlier if old for one in old.results):
        raise InputError(f"{path} has no row in common with this run: nothing to compare")
    report = run(plan, progress)

    changes: list[Change] = []
    notes: list[str] = []
    compared = unfinished = 0
    for instance, old, new in zip(
        plan.selection.instances, earlier, report.comparisons, strict=True
    ):
        if old and old.fingerprint not in (None, new.fingerprint):
            notes.append(f"{new.title}: the instance itself has changed")
        before = {one.solver: one for one in old.results if one.status is Status.OK} if old else {}
        for result in new.results:
            if (was := before.get(result.solver)) is None:
                continue
            compared += 1
            changes.extend(_changes(new.title, was, result))
            if result.seconds is None:
                unfinished += 1
                notes.append(f"{new.title}: {result.solver} finished before, now {result.status}")
            if max_slowdown and was.seconds and was.seconds >= _SHORTEST:
                one_row = _narrowed(plan, instance, result.solver)
                changes.extend(_slowdown(saved, was, report, result, one_row, max_slowdown))
    if max_slowdown and any(
        0 < (one.seconds or 0) < _SHORTEST for old in earlier if old for one in old.results
    ):
        notes.append(f"times under {duration(_SHORTEST)} are too short to judge")

    verdict = Verdict.AGREE if compared and not unfinished else Verdict.INCONCLUSIVE
    verdict = Verdict.DISAGREE if changes else verdict
    regression = Regression(
        path, verdict, compared, tuple(changes), tuple(_versions(saved, report)), tuple(notes)
    )
    # The baseline is a second opinion, so a lone solver that matches it is not inconclusive.
    own = report.verdict if report.verdict is Verdict.DISAGREE or plan.settings.strict else verdict
    return replace(report, verdict=overall([own, verdict]), baseline=regression)


def _counterpart(saved: Report, plan: Plan, instance: Instance) -> Comparison | None:
    """The saved comparison with the same contents, or else with the same options."""
    alike = [
        one
        for one in saved.comparisons
        if Path(one.problem).name == Path(plan.selection.problem.reference).name
        and one.mode is plan.selection.mode
    ]
    contents, options = fingerprint(instance), _identity(jsonable(instance.options))
    return next((one for one in alike if one.fingerprint == contents), None) or next(
        (one for one in alike if _identity(one.instance) == options), None
    )


def _identity(options: Mapping[str, Any]) -> dict[str, Any]:
    return {**options, "input": Path(str(options.get("input"))).name}


def _changes(title: str, old: Result, new: Result) -> Iterator[Change]:
    if new.seconds is None:  # what an unfinished search holds is not its answer
        return
    for name, what in _WATCHED.items():
        before, after = getattr(old, name), getattr(new, name)
        if None not in (before, after) and before != after:
            shown = (str(v) if name == "digest" else number(v) for v in (before, after))
            yield Change(title, new.solver, what, *shown)
    if (old.solution is None) != (new.solution is None):
        found = ("none" if one.solution is None else "found" for one in (old, new))
        yield Change(title, new.solver, "solution", *found)


def _narrowed(plan: Plan, instance: Instance, name: str) -> Plan:
    return replace(
        plan,
        selection=replace(plan.selection, instances=(instance,)),
        solvers=tuple(solver for solver in plan.solvers if solver.name == name),
    )


def _slowdown(
    saved: Report, old: Result, report: Report, new: Result, one_row: Plan, limit: float
) -> Iterator[Change]:
    """Noise only ever adds time, so a slowdown must show in the best pass of every rerun."""
    assert old.seconds
    factors = []
    for attempt in range(1 + _RERUNS):
        if attempt:
            report = run(one_row, Progress(bar=False))
            new = report.comparisons[0].results[0]
        timed_out = new.status is Status.TIMEOUT
        seconds = min(new.samples, default=one_row.settings.timeout if timed_out else 0)
        factors.append((seconds / old.seconds / _machine_factor(saved, report), seconds))
        if factors[-1][0] <= limit:
            return
    factor, seconds = min(factors)
    title = one_row.selection.instances[0].title
    after = f"{duration(seconds)}, {factor:.1f}x slower after calibration"
    yield Change(title, old.solver, "time", duration(old.seconds), after)


def _machine_factor(saved: Report, report: Report) -> float:
    """How much longer the calibration run takes now."""
    before, now = (one.environment.get("calibration_seconds") for one in (saved, report))
    if not (isinstance(before, float) and isinstance(now, float) and before > 0):
        return 1.0
    same = all(saved.environment.get(key) == report.environment[key] for key in ("cpu", "python"))
    # The same machine has not become faster: its first calibration was disturbed.
    return max(1.0, now / before) if same else now / before


def _versions(saved: Report, report: Report) -> Iterator[str]:
    def versions(one: Report) -> dict[str, Any]:
        packages = one.environment.get("packages")
        system = {key: one.environment.get(key) for key in ("python", "cpu")}
        return system | (packages if isinstance(packages, dict) else {})

    before, now = versions(saved), versions(report)
    for name in before | now:
        if before.get(name) != now.get(name):
            yield f"{name} was {before.get(name) or 'absent'}, is {now.get(name) or 'absent'}"
