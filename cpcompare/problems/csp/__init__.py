"""Any network of constraints. A solution gives its variables' values in order."""

from dataclasses import replace
from functools import lru_cache

from cpcompare.backends.described import network_solvers
from cpcompare.core.errors import InputError
from cpcompare.core.parameters import share, size
from cpcompare.core.problem import Problem
from cpcompare.core.values import Instance, Mode, Options, Solution
from cpcompare.problems.csp.styles import by_names, instantiation
from cpcompare.readers.options import file_parameters
from cpcompare.readers.source import Source

_RANDOM = ("n", "values", "density", "tightness")


def _instance(options: Options) -> Instance:
    if (source := options["input"]) is None:
        if any(options[name] is None for name in _RANDOM):
            raise InputError(
                "csp needs --input: an XCSP3, XCSP 2, St Andrews .csp or RLFAP var file. For a "
                "random problem, give all of --n, --values, --density and --tightness"
            )
        from cpcompare.problems.csp.model_b import random_instance

        return random_instance(**{name: options[name] for name in (*_RANDOM, "seed")})
    for name in _RANDOM:
        if options[name] is not None:
            raise InputError(f"give --{name} for a random problem or --input for a file, not both")
    return _read(source, options["input_format"], id(source))


@lru_cache(1)
def _read(source: Source, input_format: str | None, opening: int) -> Instance:
    """Parse once for each opening of a file. By the next, the files beside it may have changed."""
    from cpcompare.problems.csp.reader import read_network

    return read_network(source, input_format)


def _is_companion(path: str) -> bool:
    from cpcompare.problems.csp.rlfap import is_companion

    return is_companion(path)


def _has_objective(instance: Instance) -> bool:
    return instance.args["stated"].description.objective is not None


def _default_mode(options: Options) -> Mode:
    if options["input"] is None:
        return Mode.COUNT
    instance = _instance(options)
    if _has_objective(instance):
        return Mode.BEST
    return Mode.FIRST if instance.read_as and instance.read_as.format == "rlfap" else Mode.COUNT


def _instances(options: Options, mode: Mode) -> list[Instance]:
    instance = _instance(options)
    if mode is Mode.BEST and not _has_objective(instance):
        source = options["input"] or Source("a random problem", "")
        raise InputError(source.at(None, "it has no objective: use --mode count or first"))
    if mode is not Mode.BEST and _has_objective(instance):
        note = f"The file's objective plays no part in mode {mode}."
        return [replace(instance, notes=(*instance.notes, note))]
    return [instance]


def _check(solution: Solution, instance: Instance) -> str | None:
    broken: str | None = instance.args["stated"].checker.broken_rule(solution)
    return broken


def _objective(solution: Solution, instance: Instance) -> int:
    value: int = instance.args["stated"].checker.objective(solution)
    return value


PROBLEM = Problem(
    name="csp",
    summary="Solve any network of constraints, from a file or made at random",
    parameters=(
        *file_parameters("an XCSP3, XCSP 2, .csp or RLFAP var file", f"{__name__}.reader"),
        size("a random problem's variables", 1, 1000),
        size("the values of each", 1, 1000, name="values"),
        share("density", "the share of pairs of variables that are constrained"),
        share("tightness", "the share of pairs of values that each constraint forbids"),
    ),
    modes=(Mode.COUNT, Mode.FIRST, Mode.BEST),
    instances=_instances,
    check=_check,
    styles={"names": by_names, "xcsp3": instantiation},
    solvers=tuple(network_solvers("problems.csp.stated:network")),
    default_solvers=("stack", "fc-mrv", "mac-wdeg", "cpsat", "python-constraint", "sat"),
    objective=_objective,
    default_mode=_default_mode,
    aliases=("xcsp", "xcsp3", "rlfap"),
    is_companion=_is_companion,
)
