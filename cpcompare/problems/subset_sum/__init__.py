"""Subset sum. A solution has a flag for each number, in the user's order: 1 if it is taken."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import compress
from typing import Any

from cpcompare.core.errors import InputError
from cpcompare.core.problem import Parameter, Problem
from cpcompare.core.sweeps import sweepable
from cpcompare.core.values import Instance, Mode, Options, ReadAs, Solution
from cpcompare.core.wording import amount
from cpcompare.problems.common.text import first_outside, in_decimals, one_line, wrapped
from cpcompare.problems.subset_sum.solvers import SOLVERS
from cpcompare.readers.options import file_parameters

_DEFAULT_NUMBERS = "3,5,8,11,14,17,21,26,30,34,41,47,52,59,63,70"
_DEFAULT_TARGET = 200


def _target(value: Any) -> Any:
    """One target stays as it was given, and so 10,5 is ten and a half. Anything else is a sweep."""
    if isinstance(value, str) and ".." not in value and value.count(",") < 2:
        return value
    return sweepable(_swept_target)(value) if isinstance(value, Iterable) else value


def _swept_target(value: Any) -> Any:
    with suppress(ValueError):
        return json.loads(value) if isinstance(value, str) else value
    raise InputError(f"{value!r} is not a number")


def _instances(options: Options, mode: Mode) -> Iterator[Instance]:
    from cpcompare.problems.subset_sum.reader import parse_numbers, read_numbers

    numbers, target, source = options["numbers"], options["target"], options["input"]
    if source is not None and numbers is not None:
        raise InputError("give --numbers or --input for a file of them, not both")
    if source is not None:
        given = read_numbers(source, target, options["input_format"])
    elif numbers is not None:
        given = parse_numbers(numbers, target)
    else:
        given = parse_numbers(_DEFAULT_NUMBERS, _DEFAULT_TARGET if target is None else target)

    def exact(number: int) -> int | str:
        """Write a decimal as text, since a float in JSON would round it."""
        return in_decimals(number, given.decimals) if given.decimals else number

    title = f"{amount(len(given.numbers), 'number')}, target {exact(given.target)}"
    listed = {} if source else {"numbers": [exact(number) for number in given.numbers]}
    yield Instance(
        f"{source.title}, {title}" if source else title,
        {**listed, "target": exact(given.target)},
        {"numbers": given.numbers, "target": given.target},
        decimals=given.decimals,
        warnings=given.warnings,
        read_as=ReadAs(given.format, title) if source else None,
    )


def _check(solution: Solution, instance: Instance) -> str | None:
    numbers, target = instance.args["numbers"], instance.args["target"]
    if len(solution) != len(numbers):
        return f"it has {len(solution)} flags, not one for each of the {len(numbers)} numbers"
    if (stray := first_outside(solution, range(2))) is not None:
        return f"the flag at position {stray + 1} is {solution[stray]!r}, not 0 or 1"
    if (total := sum(compress(numbers, solution))) != target:
        found, wanted = (in_decimals(number, instance.decimals) for number in (total, target))
        return f"its numbers add up to {found}, not {wanted}"
    return None


def _sum(solution: Solution, instance: Instance) -> str:
    """An equation, then positions from 1, which tell equal numbers apart."""
    positions = [position for position, flag in enumerate(solution) if flag]
    if not positions:
        return "0 = the empty sum\npositions: none"
    first, *others = taken = [instance.args["numbers"][position] for position in positions]
    written = partial(in_decimals, decimals=instance.decimals)
    terms = [f"{'-' if number < 0 else '+'} {written(abs(number))}" for number in others]
    equation = wrapped(f"{written(sum(taken))} = {written(first)}", terms)
    return equation + "\n" + wrapped("positions:", (str(position + 1) for position in positions))


PROBLEM = Problem(
    name="subset-sum",
    summary="Choose some of the numbers so that they add up to the target",
    parameters=(
        # Read together, since the decimals of either one scale both.
        Parameter("numbers", "the numbers, such as 5,10,12", lambda value: value),
        Parameter("target", "the sum to reach", _target),
        *file_parameters("a file of numbers", f"{__name__}.reader"),
    ),
    modes=(Mode.COUNT, Mode.FIRST),
    instances=_instances,
    check=_check,
    styles={"sum": _sum, "line": one_line},
    solvers=SOLVERS,
    default_solvers=(*Problem.default_solvers, "dp"),
)
