"""An estimate as a table with notes, and as JSON."""

import json
import textwrap
from collections.abc import Iterator
from decimal import Decimal

from cpcompare.core.selection import Selection
from cpcompare.core.values import Mode
from cpcompare.reporting.json_form import jsonable
from cpcompare.reporting.shapes import one_line
from cpcompare.tracing.estimate import Estimate, Probes, Timing
from cpcompare.tracing.searching import title_of
from cpcompare.tracing.text import side_by_side

_UNITS = (("years", 31_557_600), ("days", 86_400), ("hours", 3600), ("minutes", 60), ("s", 1))


def render(format: str, selection: Selection, probes: Probes, timing: Timing) -> str:
    notes = [*_doubts(probes, timing), *_remarks(selection.mode, probes, timing)]
    if format == "json":
        return json.dumps(_as_json(selection, probes, timing) | {"notes": notes}, indent=2) + "\n"
    title, how = one_line(title_of(selection)), f"{probes.count:,} probes, seed {selection.seed}"
    lines = [f"{title}: {how if probes.count else 'small enough to search'}"]
    lines += ["", *_table(selection.mode, probes, timing), ""]
    lines += [textwrap.fill(note, 100) for note in notes]
    return "\n".join(lines).rstrip() + "\n"


def _doubts(probes: Probes, timing: Timing) -> Iterator[str]:
    if not probes.count:
        return
    if probes.cut_short:
        yield f"{probes.cut_short}: --probes {probes.count} repeats this run."
    if probes.bounded:
        yield (
            "These are upper limits, and may be far too high: the probes cut with a solution from "
            "the start of the search, and the search itself cuts more as it finds better ones."
        )
    elif not probes.hits:
        caution = "" if timing.finished else " That does not show that there is none."
        yield f"No probe reached a solution.{caution}"
    elif probes.solutions.lopsided:
        share = f"{probes.hits:,} of {probes.count:,} reached one"
        yield f"The estimate of solutions rests on a few probes ({share}), so it is rough."
    if probes.nodes.lopsided:
        yield "The estimate of nodes rests on a few probes: the truth may lie outside the interval."


def _remarks(mode: Mode, probes: Probes, timing: Timing) -> Iterator[str]:
    if mode is Mode.FIRST:
        yield "This is the whole tree: a search for the first solution may stop much sooner."
    if not timing.finished:
        yield f"The time supposes that every node costs as much as the first {timing.nodes:,} did."
    elif probes.count:
        yield "The search ended while it was being timed, so its exact counts are known too."


def _table(mode: Mode, probes: Probes, timing: Timing) -> Iterator[str]:
    solutions = "improving solutions" if mode is Mode.BEST else "solutions"
    heading = "upper limit" if probes.bounded else "estimate" if probes.count else "exact"
    rows = [("", heading, "95% interval" if probes.count else "")]
    for name, estimate, text in (
        ("nodes", probes.nodes, _count),
        (solutions, probes.solutions, _count),
        (f"time ({timing.solver})", timing.predict(probes.nodes), _duration),
    ):
        low, high = text(estimate.low), text(estimate.high)
        interval = f"{low} to {high}" if low != high else ""
        unseen = estimate is probes.solutions and probes.solutions_unknown
        rows.append((name, "unknown" if unseen else text(estimate.mean), interval))
    columns = list(zip(*rows, strict=True))
    if timing.finished and probes.count:
        columns.append(("exact", f"{timing.nodes:,}", f"{timing.solutions:,}"))
    return side_by_side(columns)


def _count(value: Decimal) -> str:
    """Write a count to few significant digits, since more would claim too much."""
    if value >= 10**15:
        return f"{value:.2e}"
    if value < 10:
        return f"{float(value):.2g}"
    return f"{Decimal(f'{value:.2e}') if value >= 10_000 else value:,.0f}"


def _duration(seconds: Decimal) -> str:
    for unit, length in _UNITS:
        if seconds >= 2 * length:
            amount = seconds / length
            return f"{_count(amount) if amount >= 100 else f'{amount:.1f}'} {unit}"
    return f"{seconds:.2f} s" if seconds >= 1 else f"{1000 * seconds:.1f} ms"


def _as_json(selection: Selection, probes: Probes, timing: Timing) -> dict[str, object]:
    def number(value: Decimal) -> float | str:
        return float(value) if value < 10**308 else f"{value:.6e}"

    def interval(estimate: Estimate) -> list[float | str]:
        return [number(estimate.low), number(estimate.high)]

    seconds = timing.predict(probes.nodes)
    exact = {"nodes": timing.nodes, "solutions": timing.solutions}
    return {
        "format": 1,
        "problem": selection.problem.name,
        "instance": selection.instances[0].options,
        "read_as": jsonable(selection.instances[0].read_as),
        "mode": selection.mode,
        "solver": timing.solver,
        "seed": selection.seed,
        "probes": probes.count,
        "probes_at_solutions": probes.hits,
        "nodes": number(probes.nodes.mean),
        "solutions": number(probes.solutions.mean),
        "seconds": number(seconds.mean),
        "nodes_interval": interval(probes.nodes),
        "solutions_interval": None if probes.solutions_unknown else interval(probes.solutions),
        "seconds_interval": interval(seconds),
        "upper_limit": probes.bounded or selection.mode is Mode.FIRST,
        "exact": exact if timing.finished else None,
    }
