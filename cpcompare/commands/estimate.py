"""Predict the nodes, solutions and time of a search, by Knuth's random probes."""

import json
import textwrap
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from decimal import Decimal
from typing import TYPE_CHECKING

from cpcompare.commands.options import add_instance_options, selection_of
from cpcompare.commands.outputs import add_output_options, deliver, outputs_of
from cpcompare.core.errors import InputError
from cpcompare.core.parameters import parsed, positive_number, whole_number
from cpcompare.core.selection import Selection
from cpcompare.core.solutions import Mode
from cpcompare.core.solver import Solver
from cpcompare.problems.solvers import available, choose

if TYPE_CHECKING:
    from cpcompare.tracing.prediction import Guess, Probes, Timing

_PROBES = 10_000
_SECONDS, _SECONDS_FOR_GIVEN_PROBES = 1.5, 600
_EXTENSIONS = {".txt": "table", ".json": "json"}
_UNITS = (("years", 31_557_600), ("days", 86_400), ("hours", 3600), ("minutes", 60), ("s", 1))


def add_arguments(parser: ArgumentParser) -> None:
    add_instance_options(parser)
    add = parser.add_argument
    add("--solvers", metavar="NAME", help="whose time: recursive (the default), stack or template")
    add("--probes", metavar="K", help=f"how many probes to make (default: {_PROBES:,})")
    add(
        "--timeout",
        metavar="S",
        help=f"stop probing after S seconds (default: {_SECONDS}; "
        f"with --probes, {_SECONDS_FOR_GIVEN_PROBES})",
    )
    add_output_options(parser, _EXTENSIONS)


def run(args: Namespace) -> int:
    from cpcompare.core.progress import Progress
    from cpcompare.reporting.shapes import one_line
    from cpcompare.tracing.prediction import probe_tree, time_search
    from cpcompare.tracing.terminal import encodable

    wanted, seconds = _PROBES, _SECONDS
    if args.probes is not None:
        wanted = parsed("probes", whole_number(2, 10_000_000), args.probes)
        seconds = _SECONDS_FOR_GIVEN_PROBES
    if args.timeout is not None:
        seconds = parsed("timeout", positive_number(86_400), args.timeout)
    outputs = outputs_of(args, _EXTENSIONS)
    selection = selection_of(args)
    outputs.require_apart(selection.files)
    problem, instance = selection.problem, selection.only("estimate")
    solver, tree = _solver_and_tree(selection, args.solvers)
    Progress().warn_of([instance])

    probes = probe_tree(problem, tree, instance, wanted, selection.seed, seconds)
    timing = time_search(problem, solver, tree, instance)
    notes = [*_doubts(probes, wanted, timing), *_remarks(selection.mode, probes, timing)]
    title = ", ".join(filter(None, (problem.name, instance.title)))
    how = f"{probes.count:,} probes, seed {selection.seed}"
    lines = [f"{one_line(title)}: {how if probes.count else 'small enough to search'}", ""]
    lines += [*_table(selection.mode, probes, timing), ""]
    lines += [textwrap.fill(note, 100) for note in notes]
    texts = {
        "table": encodable("\n".join(lines).rstrip() + "\n"),
        "json": json.dumps(_as_json(selection, probes, timing) | {"notes": notes}, indent=2) + "\n",
    }
    return deliver(outputs, lambda format, _: texts[format])


def _solver_and_tree(selection: Selection, name: str | None) -> tuple[Solver, Solver]:
    """The solver to time, and the template's solver, whose Tree is probed."""
    from cpcompare.tracing.searches import tree_behind

    problem = selection.problem
    trees = {one.name: tree_behind(problem, one) for one in available(problem)}
    able = {key: tree for key, tree in trees.items() if tree and tree.name == "template"}
    if not able:
        raise InputError(f"estimate probes a Tree, and {problem.name} has none")
    solver, *others = choose(problem, next(iter(able)) if name is None else name, selection.mode)
    if others or solver.name not in able:
        raise InputError(f"estimate predicts one depth-first search: {' or '.join(able)}")
    return solver, able[solver.name]


def _doubts(probes: "Probes", wanted: int, timing: "Timing") -> Iterator[str]:
    if not probes.count:
        return
    if probes.count < wanted:
        yield f"Time ran out before {wanted:,} probes: --probes {probes.count} repeats this run."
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
        yield f"A few probes carry the estimate of solutions ({share}), so it is rough."
    if probes.nodes.lopsided:
        yield "A few probes carry the estimate of nodes, so the truth may lie outside the interval."


def _remarks(mode: Mode, probes: "Probes", timing: "Timing") -> Iterator[str]:
    if mode is Mode.FIRST:
        yield "This is the whole tree: a search for the first solution may stop much sooner."
    if not timing.finished:
        yield f"The time supposes that every node costs as much as the first {timing.nodes:,} did."
    elif probes.count:
        yield "The search ended while it was being timed, so its exact counts are known too."


def _table(mode: Mode, probes: "Probes", timing: "Timing") -> Iterator[str]:
    from cpcompare.tracing.terminal import side_by_side

    solutions = "improving solutions" if mode is Mode.BEST else "solutions"
    heading = "upper limit" if probes.bounded else "estimate" if probes.count else "exact"
    rows = [("", heading, "95% interval" if probes.count else "")]
    for name, guess, text in (
        ("nodes", probes.nodes, _count),
        (solutions, probes.solutions, _count),
        (f"time ({timing.solver})", timing.predict(probes.nodes), _duration),
    ):
        low, high = text(guess.low), text(guess.high)
        interval = f"{low} to {high}" if low != high else ""
        unseen = guess is probes.solutions and _solutions_unknown(probes)
        rows.append((name, "unknown" if unseen else text(guess.mean), interval))
    columns = list(zip(*rows, strict=True))
    if timing.finished and probes.count:
        columns.append(("exact", f"{timing.nodes:,}", f"{timing.solutions:,}"))
    return side_by_side(columns)


def _solutions_unknown(probes: "Probes") -> bool:
    return probes.count > 0 and not probes.hits


def _count(value: Decimal) -> str:
    """Few significant digits: more would claim too much."""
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


def _as_json(selection: Selection, probes: "Probes", timing: "Timing") -> dict[str, object]:
    def number(value: Decimal) -> float | str:
        return float(value) if value < 10**308 else f"{value:.6e}"

    def interval(guess: "Guess") -> list[float | str]:
        return [number(guess.low), number(guess.high)]

    seconds = timing.predict(probes.nodes)
    exact = {"nodes": timing.nodes, "solutions": timing.solutions}
    return {
        "format": 1,
        "problem": selection.problem.name,
        "instance": selection.instances[0].options,
        "mode": selection.mode,
        "solver": timing.solver,
        "seed": selection.seed,
        "probes": probes.count,
        "probes_at_solutions": probes.hits,
        "nodes": number(probes.nodes.mean),
        "solutions": number(probes.solutions.mean),
        "seconds": number(seconds.mean),
        "nodes_interval": interval(probes.nodes),
        "solutions_interval": None if _solutions_unknown(probes) else interval(probes.solutions),
        "seconds_interval": interval(seconds),
        "upper_limit": probes.bounded or selection.mode is Mode.FIRST,
        "exact": exact if timing.finished else None,
    }
