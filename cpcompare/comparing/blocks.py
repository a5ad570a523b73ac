"""What a report says, as blocks that each format then writes in its own way."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median

from cpcompare.comparing.results import Comparison, Regression, Result, Run, Witness
from cpcompare.comparing.tables import instances_table, ratio_base, solvers_table, sweep_tables
from cpcompare.core.status import Status, Verdict, overall
from cpcompare.core.wording import amount, listed, number
from cpcompare.reporting.document import Block, Conclusion, Drawing, Facts, Heading, Note

_MAX_DETAILED = 10  # instances whose trouble is spelled out; JSON and CSV hold them all
_UNSTEADY = 1.4  # the slowest calibration of a comparison's rows over the quickest
_WITNESSES = {
    "invalid": "This solution is invalid:",
    "repeated": "This solution is repeated:",
    "missing": "This solution is missing:",
    "extra": "This solution is extra:",
    "better": "This solution is better:",
}


def blocks(report: Run, stats: bool = False) -> Iterator[Block]:
    """`stats` adds the counters: constraint checks, backtracks and values pruned."""
    for group in report.groups():
        yield from _single(group[0], stats) if len(group) == 1 else _several(group, stats)
    if report.baseline:
        yield from regression_blocks(report.baseline)
    if report.interrupted:
        yield Conclusion(report.verdict, "Interrupted: only the rows that finished are shown.")


def _single(comparison: Comparison, stats: bool) -> Iterator[Block]:
    yield Heading(", ".join(filter(None, (comparison.problem, comparison.title, comparison.mode))))
    yield solvers_table(comparison, stats)
    yield from _methods(comparison.results)
    yield from _notes(comparison.results)
    base = ratio_base(comparison.results)
    if base and not base.counts_only and any(result.counts_only for result in comparison.results):
        yield Note(
            f"ratio: each time over that of {base.solver}, the fastest to list the solutions"
        )
    yield from _unsteadiness([comparison])
    for result in comparison.results:
        if stats and result.branches is not None:
            yield Note(
                f"{result.solver}: {result.branches:,} branches by the library's own count, "
                "which cannot be compared with nodes"
            )
    yield from _faults(comparison, "")
    yield from map(Note, comparison.notes)
    if any((result.count or 0) >= 10**30 for result in comparison.results):
        yield Note("The count is exact: --format json or csv gives every digit.")
    yield Conclusion(comparison.verdict, comparison.summary)


def _several(group: Sequence[Comparison], stats: bool) -> Iterator[Block]:
    what = amount(len(group), "size" if group[0].swept else "instance")
    yield Heading(f"{group[0].problem}, {what}, {group[0].mode}")
    if group[0].swept:
        yield from sweep_tables(group, stats)
        if any(one.up_to_symmetry is not None for one in group):
            yield Note(
                "classes: the number of solutions if a rotated or mirrored copy is not a new one"
            )
    else:
        yield instances_table(group, stats)
    results = [result for comparison in group for result in comparison.results]
    yield from _methods(results)
    yield from _notes(results, trials=False)
    yield from _unsteadiness(group)

    troubled = [one for one in group if one.verdict is not Verdict.AGREE or one.notes]
    troubled.sort(key=lambda one: one.verdict is not Verdict.DISAGREE)
    for one in troubled[:_MAX_DETAILED]:
        yield from _faults(one, f"{one.title}: ")
        yield from (Note(f"{one.title}: {note}") for note in one.notes)
        if one.verdict is not Verdict.AGREE and not any(row.status.at_fault for row in one.results):
            yield Note(f"{one.title}: {one.summary}")
    if more := len(troubled[_MAX_DETAILED:]):
        yield Note(f"{more:,} more are described by --format json.")

    tally = Counter(one.verdict for one in group)
    text = f"Of {what}: " + ", ".join(f"{count:,} {verdict}" for verdict, count in tally.items())
    answered = (one for one in group if any(row.seconds is not None for row in one.results))
    if published := [one.published.source for one in answered if one.published]:
        text += f". {len(published):,} compared with {listed(list(dict.fromkeys(published))[:3])}"
    yield Conclusion(overall(tally), text + ".")


def regression_blocks(baseline: Regression) -> Iterator[Block]:
    yield Heading(f"Against the baseline {baseline.file}")
    for one in baseline.changes:
        yield Note(f"{one.instance}: {one.solver}: {one.what} was {one.before}, is {one.after}")
    if any(change.what == "digest" for change in baseline.changes):
        yield Note("A digest is a hash of the set of solutions: if it differs, so does the set.")
    yield from map(Note, baseline.notes)
    yield Note(f"Versions: {'; '.join(baseline.versions) or 'all the same'}.")
    changes = amount(len(baseline.changes), "change") if baseline.changes else "No change"
    yield Conclusion(baseline.verdict, f"{changes} in {amount(baseline.rows_compared, 'row')}.")


def _methods(results: Sequence[Result]) -> Iterator[Facts]:
    """Name the algorithms, unless all rows share one: a table would seem to compare only styles."""
    solvers: dict[str, dict[str, None]] = {}
    for result in results:
        if result.method:
            solvers.setdefault(result.method, {})[result.solver] = None
    if len(solvers) > 1:
        yield Facts({", ".join(names): method for method, names in solvers.items()}, "Methods")


def _notes(results: Sequence[Result], trials: bool = True) -> Iterator[Note]:
    """Say each remark once, with everyone it applies to."""
    solvers: dict[str, dict[str, None]] = {}
    for result in results:
        if result.note and not result.status.at_fault:
            solvers.setdefault(result.note, {})[result.solver] = None
    for note, names in list(solvers.items())[: 2 * _MAX_DETAILED]:
        yield Note(f"{', '.join(names)}: {note}")
    for result in results:
        if trials and (runs := result.trials):
            text = f"{runs.successes} of {runs.runs} seeds succeeded ({runs.success_rate:.0%})"
            if steps := runs.steps:
                text += f", in {min(steps):,} to {max(steps):,} steps (median {median(steps):,g})"
            yield Note(f"{result.solver}: {text}")


def _unsteadiness(group: Sequence[Comparison]) -> Iterator[Note]:
    """Warn if the machine changed speed between rows, which their own spreads cannot show."""
    rows = ([row.calibration for row in one.results if row.calibration] for one in group)
    swing = median([max(seconds) / min(seconds) for seconds in rows if seconds] or [1])
    if swing >= _UNSTEADY:
        yield Note(
            f"The machine's speed varied {swing:.1f}x between rows, so two solvers whose times "
            "differ by less than that may be equally fast."
        )


def _faults(comparison: Comparison, prefix: str) -> Iterator[Block]:
    for result in comparison.results:
        if result.status.at_fault:
            verb = "crashed: " if result.status is Status.ERROR else ""
            yield Note(f"{prefix}{result.solver} {verb}{result.note}.")
        if result.witness:
            yield from _witness(result.witness)


def _witness(witness: Witness) -> Iterator[Block]:
    values = repr(witness.solution)
    if len(values) > 300:
        values = f"{values[:300]}... ({number(len(witness.solution))} values)"
    yield Note(f"{_WITNESSES.get(witness.kind, witness.kind)} {values}")
    if witness.drawing and witness.drawing.strip():
        yield Drawing(witness.drawing)
