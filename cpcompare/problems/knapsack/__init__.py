"""The 0/1 knapsack. A solution has a flag for each item, in the user's order: 1 if it is taken."""

from random import Random

from cpcompare.core.errors import InputError
from cpcompare.core.parameters import size
from cpcompare.core.problem import Problem
from cpcompare.core.values import Instance, Mode, Options, Solution
from cpcompare.problems.common.text import first_outside, in_decimals, one_line
from cpcompare.problems.knapsack.solvers import SOLVERS
from cpcompare.readers.options import file_parameters

_DEFAULT_ITEMS = 12


def _instances(options: Options, mode: Mode) -> list[Instance]:
    if options["input"] is None:
        return [_random(options["n"], options["seed"])]
    if options["n"] is not None:
        raise InputError("give --n for random items or --input for a file of them, not both")
    from cpcompare.problems.knapsack.reader import read_knapsacks

    return read_knapsacks(options["input"], options["input_format"])


def _random(n: int | None, seed: int) -> Instance:
    """Values and weights from 1 to 1,000, unrelated, and room for half the weight."""
    n = _DEFAULT_ITEMS if n is None else n
    draw = Random(seed).random  # the one method whose results Python promises to keep
    numbers = tuple(1 + int(1000 * draw()) for _ in range(2 * n))
    values, weights = numbers[::2], numbers[1::2]
    args = {"values": values, "weights": weights, "capacity": sum(weights) // 2}
    return Instance(f"n={n}, seed {seed}", {"n": n, "seed": seed}, args)


def _name(item: int, instance: Instance) -> str:
    return str(instance.view["names"][item] if instance.view else item + 1)


def _weight(number: int, instance: Instance) -> str:
    return in_decimals(number, instance.view.get("weight_decimals", 0))


def _total(what: str, solution: Solution, instance: Instance) -> int:
    return sum(number for number, flag in zip(instance.args[what], solution, strict=True) if flag)


def _check(solution: Solution, instance: Instance) -> str | None:
    n = len(instance.args["values"])
    if len(solution) != n:
        return f"it has {len(solution)} flags, not one for each of the {n} items"
    if (stray := first_outside(solution, range(2))) is not None:
        return f"the flag of item {_name(stray, instance)} is {solution[stray]!r}, not 0 or 1"
    weight, capacity = _total("weights", solution, instance), instance.args["capacity"]
    if weight > capacity:
        load, limit = _weight(weight, instance), _weight(capacity, instance)
        return f"the items weigh {load}, over the capacity of {limit}"
    return None


def _table(solution: Solution, instance: Instance) -> str:
    def row(name: str, value: int, weight: int) -> tuple[str, str, str]:
        return name, in_decimals(value, instance.decimals), _weight(weight, instance)

    values, weights = instance.args["values"], instance.args["weights"]
    taken = [item for item, flag in enumerate(solution) if flag]
    rows = [
        ("item", "value", "weight"),
        *(row(_name(item, instance), values[item], weights[item]) for item in taken),
        row("total", _total("values", solution, instance), _total("weights", solution, instance)),
        ("capacity", "", _weight(instance.args["capacity"], instance)),
    ]
    first, second, third = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join(f"{a:<{first}}  {b:>{second}}  {c:>{third}}" for a, b, c in rows)


PROBLEM = Problem(
    name="knapsack",
    summary="Pack the most value within a weight limit, taking each item whole or not at all",
    parameters=(
        size(f"number of random items ({_DEFAULT_ITEMS} if there is no file)", 0, 100_000),
        *file_parameters("file of items and a capacity", f"{__name__}.reader"),
    ),
    modes=(Mode.BEST,),
    instances=_instances,
    check=_check,
    styles={"table": _table, "flags": one_line},
    solvers=SOLVERS,
    default_solvers=(*Problem.default_solvers, "bfs", "best-first", "dp"),
    objective=lambda solution, instance: _total("values", solution, instance),
    maximize=True,
)
