"""Run again what a saved report ran, and say what has changed."""

import json
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from cpcompare.comparing.plan import Plan, make_plan
from cpcompare.comparing.report import Report
from cpcompare.comparing.results import BaselineComparison, Change, Comparison, Result
from cpcompare.comparing.run import Interrupted, run
from cpcompare.comparing.slowdown import SHORTEST, slowdown
from cpcompare.core.cells import is_cell
from cpcompare.core.errors import InputError
from cpcompare.core.inputs import is_in_memory
from cpcompare.core.machine import differences
from cpcompare.core.progress import Progress
from cpcompare.core.status import Verdict, overall
from cpcompare.core.streams import say
from cpcompare.core.sweeps import Grid
from cpcompare.core.tolerance import same
from cpcompare.core.values import Instance, Options
from cpcompare.core.wording import amount, duration, listed, number, printable, shortened
from cpcompare.readers.source import file_of
from cpcompare.reporting.json_form import jsonable

_WATCHED = {
    "count": "count",
    "digest": "digest",
    "up_to_symmetry": "number of classes",
    "objective": "optimum",
    "nodes": "node count",
}


def plan_again(
    saved: Report,
    path: str,
    problem: str | None,
    options: Mapping[str, Any],
    mode: str | None,
    solvers: Sequence[str] | None,
    limits: Mapping[str, Any],
    with_files: Sequence[str] = (),
    programs: Sequence[str] = (),
    adapter: str | None = None,
) -> Plan:
    """The plan that made `saved`, except for what the other arguments choose."""
    if not saved.comparisons:
        raise InputError(f"{path} holds no comparison")
    first = saved.comparisons[0]
    if first.saved_in:
        raise InputError(f"{path} joins several reports: use one of them, such as {first.saved_in}")
    given = {name: value for name, value in limits.items() if value not in (None, False)}
    limits = asdict(saved.settings) | given
    if problem and Path(problem).name != Path(first.problem).name:
        return make_plan(problem, options, mode, solvers, limits, with_files, programs, adapter)

    if is_cell(first.problem) or (is_in_memory(first.instance.get("input")) and not options):
        raise InputError(f"{path} cannot be run again: its problem or instance was only in memory")
    unasked = []  # code that only the baseline names
    if not problem:
        problem = _beside(first.problem, path)
        unasked += [problem] if problem.lower().endswith(".py") else []
    if solvers is None:
        if not with_files and not programs:
            files = (row.file for row in saved.added if not (row.program or is_cell(row.file)))
            with_files = [_beside(file, path) for file in files]
            programs = [added.file for added in saved.added if added.program]
            unasked += [*with_files, *programs]
            if not adapter and saved.added and saved.added[0].adapter:
                unasked.append(adapter := _beside(saved.added[0].adapter, path))
        rows = (result.solver for comparison in saved.comparisons for result in comparison.results)
        added_rows = {added.solver for added in saved.added}
        solvers = list(dict.fromkeys(name for name in rows if name not in added_rows))
    if unasked:
        say(printable(f"about to run {listed(unasked)}, which {path} names"))
    inherited = _saved_options(saved, path)
    if "input" in options:  # another file may have another format
        inherited.pop("input_format", None)
    if (
        options.keys() - inherited.keys() - {"instance", "input_format", "seed"}
    ):  # another kind of instance
        inherited = {}
    chosen = {"seed": saved.settings.seed or None, **inherited, **options}
    own = with_files, programs, adapter
    return make_plan(problem, chosen, mode or first.mode, solvers, limits, *own)


def _saved_options(saved: Report, path: str) -> dict[str, Any]:
    """One set of options that gives every saved instance: a sweep, files, or a single one."""
    options = dict(saved.comparisons[0].instance)
    if any(case.instance.get("instance") != options.get("instance") for case in saved.comparisons):
        options.pop("instance", None)
    for name in saved.comparisons[0].swept:
        options[name] = list(dict.fromkeys(case.instance.get(name) for case in saved.comparisons))
    if isinstance(options.get("input"), str):
        named = dict.fromkeys(str(case.instance.get("input")) for case in saved.comparisons)
        files = [_beside(name, path) for name in named]
        options["input"] = files if len(files) > 1 else files[0]
    return options


def _beside(name: str, baseline: str) -> str:
    """Look for a file where the run named it, and then beside the baseline."""
    nearby = os.path.join(os.path.dirname(baseline), name)
    return nearby if not os.path.exists(file_of(name)) and os.path.isfile(file_of(nearby)) else name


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
    counterpart = _matcher(saved, plan)
    names = {solver.name for solver in plan.solvers}
    matches = (counterpart(case.options, case.fingerprint) for case in plan.selection.instances)
    if not any(result.solver in names for old in matches if old for result in old.results):
        raise InputError(f"{path} has no row in common with this run: nothing to compare")
    report = run(plan, progress)

    earlier = [counterpart(case.instance, case.fingerprint) for case in report.comparisons]
    titles = [comparison.title for comparison in report.comparisons]
    rows = list(_rows(earlier, report))
    changes = [change for index, old, new in rows for change in _changes(titles[index], old, new)]
    try:
        for index, old, new in rows if max_slowdown else ():
            one_row = _narrowed(plan, plan.selection.instances[index], new.solver)
            if change := slowdown(saved, old, report, new, one_row, max_slowdown or 1):
                changes.append(change)
    except KeyboardInterrupt:
        verdict = overall([report.verdict, Verdict.INCONCLUSIVE])
        raise Interrupted(replace(report, verdict=verdict, interrupted=True)) from None

    gaps = [
        f"{shortened(titles[index])}: {new.solver} finished before, now {new.shown_status}"
        for index, _, new in rows
        if new.seconds is None
    ]
    if whole and (lost := len(saved.comparisons) - len({id(old) for old in earlier if old})):
        gaps.append(f"{amount(lost, 'saved instance')} could not be found again")
    notes = [
        f"{new.label}: the instance itself has changed"
        for old, new in zip(earlier, report.comparisons, strict=True)
        if old and new.fingerprint and old.fingerprint not in (None, new.fingerprint)
    ]
    if max_slowdown and any((old.seconds or 0) < SHORTEST for _, old, _ in rows):
        notes.append(f"times under {duration(SHORTEST)} are too short to judge")

    verdict = Verdict.AGREE if rows and not gaps else Verdict.INCONCLUSIVE
    verdict = Verdict.DISAGREE if changes else verdict
    versions = tuple(differences(saved.environment, report.environment))
    regression = BaselineComparison(
        path, verdict, len(rows), tuple(changes), versions, (*gaps, *notes)
    )
    # The baseline is a second opinion, so a lone solver that matches it is not inconclusive.
    own = report.verdict if report.verdict is Verdict.DISAGREE or plan.settings.strict else verdict
    return replace(report, verdict=overall([own, verdict]), baseline=regression)


def _rows(
    earlier: Sequence[Comparison | None], report: Report
) -> Iterator[tuple[int, Result, Result]]:
    """Each row that was right in the baseline: its instance's index, and the row then and now."""
    for index, (old, new) in enumerate(zip(earlier, report.comparisons, strict=True)):
        before = {row.solver: row for row in old.results if row.ok} if old else {}
        for row in new.results:
            if row.solver in before:
                yield index, before[row.solver], row


def _matcher(saved: Report, plan: Plan) -> Callable[[Options, str | None], Comparison | None]:
    """Make a function that finds the saved comparison with the same contents, or else options."""
    alike = [
        comparison
        for comparison in saved.comparisons
        if Path(comparison.problem).name == Path(plan.selection.problem.reference).name
        and comparison.mode is plan.selection.mode
    ]
    by_contents = {case.fingerprint: case for case in alike if case.fingerprint}
    by_options = {_identity(case.instance): case for case in alike}
    by_both = {(_identity(case.instance), case.fingerprint): case for case in alike}

    def counterpart(options: Options, fingerprint: str | None) -> Comparison | None:
        place = _identity(options)
        moved = by_contents.get(fingerprint or "", by_options.get(place))
        return by_both.get((place, fingerprint), moved)

    return counterpart


def _identity(options: Mapping[str, Any]) -> str:
    named = {**options, "input": Path(str(options.get("input"))).name}
    return json.dumps(jsonable(named), sort_keys=True)


def _changes(title: str, old: Result, new: Result) -> Iterator[Change]:
    if new.seconds is None:  # what an unfinished search holds is not its answer
        return
    for name, what in _WATCHED.items():
        before, after = getattr(old, name), getattr(new, name)
        if None not in (before, after) and not same(before, after):
            shown = (str(v) if name == "digest" else number(v) for v in (before, after))
            yield Change(title, new.solver, what, *shown)
    if (old.solution is None) != (new.solution is None):
        found = ("none" if result.solution is None else "found" for result in (old, new))
        yield Change(title, new.solver, "solution", *found)


def _narrowed(plan: Plan, instance: Instance, name: str) -> Plan:
    return replace(
        plan,
        selection=replace(plan.selection, instances=(instance,), grid=Grid({})),
        solvers=tuple(solver for solver in plan.solvers if solver.name == name),
        jobs=1,
        scheduler=None,
        checkpoint=None,
    )
