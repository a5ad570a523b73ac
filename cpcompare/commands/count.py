"""One long count: parallel, resumable, on a cluster if you have one."""

import os
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from functools import partial

from cpcompare.commands.options import add_instance_options, inputs_of, options_of, problem_of
from cpcompare.commands.outputs import add_output_options, deliver, outputs_of
from cpcompare.core.errors import InputError
from cpcompare.core.parameters import parsed, whole_number
from cpcompare.core.progress import Progress
from cpcompare.core.selection import require_countable, select
from cpcompare.core.streams import say
from cpcompare.core.values import Mode
from cpcompare.core.wording import printable
from cpcompare.counting.report import document
from cpcompare.counting.total import LongCount, Request, splitters
from cpcompare.problems import load
from cpcompare.problems.user_faults import try_network
from cpcompare.reporting.formats import render
from cpcompare.workers.limits import Stopped

_MAX_WORKERS = 1024
_OWN_OPTIONS = ("solver", "workers", "scheduler", "checkpoint")


def add_arguments(parser: ArgumentParser) -> None:
    add_instance_options(parser)
    add = parser.add_argument
    add("--solvers", "--solver", metavar="NAME", help="compiled (default, if it can) or template")
    add("--workers", metavar="K", help="processes on this machine (default: one for each core)")
    add("--scheduler", metavar="ADDRESS", help="count on a Dask cluster, like tcp://10.0.0.1:8786")
    add("--checkpoint", metavar="FILE", help="record finished parts there, and resume from them")
    add_output_options(parser)


def run(args: Namespace) -> int:
    outputs = outputs_of(args)
    outputs.require_apart([args.problem, *inputs_of(args)])
    outputs.require_no_checkpoint(args.checkpoint)
    progress = Progress()
    count = LongCount(_request(args), progress)
    progress.warn_of([count.request.instance])
    try:
        total = replace(count.run(), read_as=count.request.instance.read_as)
    except KeyboardInterrupt:
        return _unfinished(count, "interrupted", 130)
    except Stopped as stop:
        return _unfinished(count, f"error: {stop.note}", 1)
    exit_code = total.verdict.exit_code if total.verdict else 0
    return deliver(outputs, partial(render, document(total)), exit_code)


def _request(args: Namespace) -> Request:
    problem = load(problem_of(args))
    if Mode.COUNT not in problem.modes:
        raise InputError(f"{problem.name} asks for the best solution, so there is nothing to count")
    for parameter in problem.parameters:
        if parameter.name in _OWN_OPTIONS:
            raise InputError(f"--{parameter.name} is count's own option: rename that parameter")
    if args.mode not in (None, Mode.COUNT):
        raise InputError(f"count runs in mode count, not {args.mode!r}")
    selection = select(problem, options_of(args), Mode.COUNT)
    require_countable(selection)
    instance, solvers = selection.only("count"), splitters(problem, args.solvers)
    try_network(load, problem, [instance], solvers)
    return Request(problem, instance, solvers, _workers(args), args.scheduler, args.checkpoint)


def _workers(args: Namespace) -> int:
    if args.workers is None:
        allowed = getattr(os, "sched_getaffinity", None)
        return min(len(allowed(0)) if allowed else os.cpu_count() or 1, _MAX_WORKERS)
    if args.scheduler is not None:
        raise InputError("give --workers or --scheduler, not both: a cluster has its own workers")
    return parsed("workers", whole_number(1, _MAX_WORKERS), args.workers)


def _unfinished(count: LongCount, why: str, code: int) -> int:
    """Say how far it got in parts. Their sum is no count, so it is never shown."""
    done = f", only {len(count.counts):,} of its {count.parts:,} parts" if count.parts else ""
    if path := count.request.checkpoint:
        advice = f"Run the same command again to resume from {path}."
    else:
        advice = "Nothing was saved: with --checkpoint FILE, the same command can resume."
    message = f"cpcompare: {why}\nThere is no count{done}. {advice}"
    say(printable(message))
    return code
