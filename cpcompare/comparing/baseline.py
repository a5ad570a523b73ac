"""Run again what a saved report ran, and say what has changed."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from cpcompare.comparing.plan import Plan, make_plan
from cpcompare.comparing.report import Report
from cpcompare.comparing.results import BaselineComparison, Change, Comparison, Result
from cpcompare.comparing.run import Interrupted, run
from cpcompare.comparing.slowdown import SHORTEST, slowdown
from cpcompare.core.errors import InputError
from cpcompare.core.progress import Progress
from cpcompare.core.status import Verdict, overall
from cpcompare.core.values import Instance
from cpcompare.core.wording import amount, duration, number
from cpcompare.reporting.json_form import jsonable

_WATCHED = {"count": "count", "digest": "digest", "objective": "optimum", "nodes": "node count"}


def plan_again(
    saved: Report,
    path: str,
    problem: str | None,
    options: Mapping[str, Any],
    mode: str | None,
    solvers: str | None,
    limits: Mapping[str, Any],
    with_files: Sequence[str],
) -> Plan:
    """The plan that made `saved`, except for what the other arguments choose."""
    if not saved.comparisons:
        raise InputError(f"{path} holds no comparison")
    first = saved.comparisons[0]
    given = {name: value for name, value in limits.items() if value not in (None, False)}
    limits = asdict(saved.settings) | given
    problem = problem or _beside(first.problem, path)
    if Path(problem).name != Path(first.problem).name:
        return make_plan(problem, options, mode, solvers, limits, with_files)

    if solvers is None:
        with_files = with_files or [_beside(added.file, path) for added in saved.added]
        rows = (result.solver for comparison in saved.comparisons for result in comparison.results)
        added_rows = {added.solver for added in saved.added}
        solvers = ",".join(dict.fromkeys(name for name in rows if name not in added_rows))
    inherited = _saved_options(saved, path)
    if options.keys() - inherited.keys() - {"instance", "seed"}:  # another kind of instance
        inherited = {}
    chosen = {"seed": saved.settings.seed or None, **inherited, **options}
    return make_plan(problem, chosen, mode or first.mode, solvers, limits, with_files)


def _saved_options(saved: Report, path: str) -> dict[str, Any]:
    """One set of options that gives every saved instance: a sweep, a file, or a single one."""
    options = dict(saved.comparisons[0].instance)
    if len(saved.comparisons) > 1:
        options.pop("instance", None)
        for name in saved.comparisons[0].swept:
            options[name] = [comparison.instance.get(name) for comparison in saved.comparisons]
    if isinstance(options.get("input"), str):
        options["input"] = _beside(options["input"], path)
    return options


def _beside(name: str, baseline: str) -> str:
    """Look for a file where the run named it, and then beside the baseline."""
    nearby = os.path.join(os.path.dirname(baseline), name)
    return nearby if not os.path.exists(name) and os.path.isfile(nearby) else name


def against(
    saved: Report,
    path: str,
    plan: Plan,
    progress: Progress,
    max_slowdown: float | None = None,
    whole: bool = False,
) -> Report:
    """Run the plan, and add to its report what differs from `saved`.

    `whole` says that every saved instance was meant to run again.
    """
    earlier = _counterparts(saved, plan)
    names = {solver.name for solver in plan.solvers}
    if not any(result.solver in names for old in earlier if old for result in old.results):
        raise InputError(f"{path} has no row in common with this run: nothing to compare")
    report = run(plan, progress)

    rows = list(_rows(plan, earlier, report))
    changes = [change for row in rows for change in _changes(*row)]
    try:
        for instance, old, new in rows if max_slowdown else ():
            one_row = _narrowed(plan, instance, new.solver)
            if change := slowdown(saved, old, report, new, one_row, max_slowdown or 1):
                changes.append(change)
    except KeyboardInterrupt:
        verdict = overall([report.verdict, Verdict.INCONCLUSIVE])
        raise Interrupted(replace(report, verdict=verdict, interrupted=True)) from None

    gaps = [
        f"{instance.title}: {new.solver} finished before, now {new.status}"
        for instance, _, new in rows
        if new.seconds is None
    ]
    if whole and (lost := len(saved.comparisons) - len({id(old) for old in earlier if old})):
        gaps.append(f"{amount(lost, 'saved instance')} could not be found again")
    notes = [
        f"{new.title}: the instance itself has changed"
        for old, new in zip(earlier, report.comparisons, strict=True)
        if old and old.fingerprint not in (None, new.fingerprint)
    ]
    if max_slowdown and any((old.seconds or 0) < SHORTEST for _, old, _ in rows):
        notes.append(f"times under {duration(SHORTEST)} are too short to judge")

    verdict = Verdict.AGREE if rows and not gaps else Verdict.INCONCLUSIVE
    verdict = Verdict.DISAGREE if changes else verdict
    versions = tuple(_versions(saved, report))
    regression = BaselineComparison(
        path, verdict, len(rows), tuple(changes), versions, (*gaps, *notes)
    )
    # The baseline is a second opinion, so a lone solver that matches it is not inconclusive.
    own = report.verdict if report.verdict is Verdict.DISAGREE or plan.settings.strict else verdict
    return replace(report, verdict=overall([own, verdict]), baseline=regression)


def _rows(
    plan: Plan, earlier: Sequence[Comparison | None], report: Report
) -> Iterator[tuple[Instance, Result, Result]]:
    """Each row that was right in the baseline, then and now."""
    instances = plan.selection.instances
    for instance, old, new in zip(instances, earlier, report.comparisons, strict=True):
        before = {row.solver: row for row in old.results if row.ok} if old else {}
        for row in new.results:
            if row.solver in before:
                yield instance, before[row.solver], row


def _counterparts(saved: Report, plan: Plan) -> list[Comparison | None]:
    """For each instance, the saved comparison with the same contents, or else the same options."""
    alike = [
        comparison
        for comparison in saved.comparisons
        if Path(comparison.problem).name == Path(plan.selection.problem.reference).name
        and comparison.mode is plan.selection.mode
    ]
    by_contents = {comparison.fingerprint: comparison for comparison in alike}
    by_options = {_identity(comparison.instance): comparison for comparison in alike}
    found = []
    for instance in plan.selection.instances:
        placed, contents = by_options.get(_identity(instance.options)), instance.fingerprint
        unmoved = placed and placed.fingerprint == contents
        found.append(placed if unmoved else by_contents.get(contents, placed))
    return found


def _identity(options: Mapping[str, Any]) -> str:
    named = {**options, "input": Path(str(options.get("input"))).name}
    return json.dumps(jsonable(named), sort_keys=True)


def _changes(instance: Instance, old: Result, new: Result) -> Iterator[Change]:
    if new.seconds is None:  # what an unfinished search holds is not its answer
        return
    for name, what in _WATCHED.items():
        before, after = getattr(old, name), getattr(new, name)
        if None not in (before, after) and before != after:
            shown = (str(v) if name == "digest" else number(v) for v in (before, after))
            yield Change(instance.title, new.solver, what, *shown)
    if (old.solution is None) != (new.solution is None):
        found = ("none" if result.solution is None else "found" for result in (old, new))
        yield Change(instance.title, new.solver, "solution", *found)


def _narrowed(plan: Plan, instance: Instance, name: str) -> Plan:
    return replace(
        plan,
        selection=replace(plan.selection, instances=(instance,)),
        solvers=tuple(solver for solver in plan.solvers if solver.name == name),
    )


def _versions(saved: Report, report: Report) -> Iterator[str]:
    def versions(source: Report) -> dict[str, Any]:
        packages = source.environment.get("packages")
        system = {key: source.environment.get(key) for key in ("python", "cpu")}
        return system | (packages if isinstance(packages, dict) else {})

    before, now = versions(saved), versions(report)
    for name in before | now:
        if before.get(name) != now.get(name):
            yield f"{name} was {before.get(name) or 'absent'}, is {now.get(name) or 'absent'}"
