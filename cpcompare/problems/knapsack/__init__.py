"""The 0/1 knapsack. A solution has a flag for each item, in the user's order: 1 if it is taken."""

from random import Random
from typing import TYPE_CHECKING

from cpcompare.core.errors import InputError
from cpcompare.core.parameters import size
from cpcompare.core.problem import Instance, Options, Problem, Published
from cpcompare.core.solutions import Mode, Solution, unscaled
from cpcompare.problems.knapsack.solvers import SOLVERS
from cpcompare.readers.source import input_file

if TYPE_CHECKING:
    from cpcompare.readers.contents import Knapsack

_DEFAULT_ITEMS = 12


def _instances(options: Options, mode: Mode) -> list[Instance]:
    if options["input"] is None:
        return [_random(options["n"], options["seed"])]
    if options["n"] is not None:
        raise InputError("give --n for random items or --input for a file of them, not both")
    from cpcompare.problems.knapsack.reader import read_knapsacks

    return [_from_file(knapsack) for knapsack in read_knapsacks(options["input"])]


def _random(n: int | None, seed: int) -> Instance:
    """Values and weights from 1 to 1,000, unrelated, and room for half the weight."""
    n = _DEFAULT_ITEMS if n is None else n
    draw = Random(seed).random  # the one method whose results Python promises to keep
    numbers = tuple(1 + int(1000 * draw()) for _ in range(2 * n))
    values, weights = numbers[::2], numbers[1::2]
    return Instance(
        f"n={n}, seed {seed}",
        {"n": n, "seed": seed},
        {"values": values, "weights": weights, "capacity": sum(weights) // 2},
    )


def _from_file(knapsack: "Knapsack") -> Instance:
    published = None
    if knapsack.stated_optimum is not None:
        optimum = unscaled(knapsack.stated_optimum, knapsack.value_decimals)
        published = Published(optimum, "the file")
    return Instance(
        knapsack.title,
        {},
        {"values": knapsack.values, "weights": knapsack.weights, "capacity": knapsack.capacity},
        view={"names": knapsack.names, "weight_decimals": knapsack.weight_decimals},
        decimals=knapsack.value_decimals,
        published=published,
        warnings=knapsack.warnings,
    )


def _name(item: int, instance: Instance) -> str:
    return str(instance.view["names"][item] if instance.view else item + 1)


def _plain(number: int, decimals: int) -> str:
    exact = unscaled(number, decimals)
    return str(exact) if isinstance(exact, int) else f"{exact:f}"


def _weight(number: int, instance: Instance) -> str:
    return _plain(number, instance.view.get("weight_decimals", 0))


def _total(what: str, solution: Solution, instance: Instance) -> int:
    return sum(number for number, flag in zip(instance.args[what], solution, strict=True) if flag)


def _check(solution: Solution, instance: Instance) -> str | None:
    n = len(instance.args["values"])
    if len(solution) != n:
        return f"it has {len(solution)} flags, not one for each of the {n} items"
    for item, flag in enumerate(solution):
        if type(flag) is not int or flag not in (0, 1):
            return f"the flag of item {_name(item, instance)} is {flag!r}, not 0 or 1"
    weight, capacity = _total("weights", solution, instance), instance.args["capacity"]
    if weight > capacity:
        return (
            f"the items weigh {_weight(weight, instance)}, "
            f"over the capacity of {_weight(capacity, instance)}"
        )
    return None


def _table(solution: Solution, instance: Instance) -> str:
    def row(name: str, value: int, weight: int) -> tuple[str, str, str]:
        return name, _plain(value, instance.decimals), _weight(weight, instance)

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
        input_file("file of items and a capacity"),
    ),
    modes=(Mode.BEST,),
    instances=_instances,
    check=_check,
    styles={"table": _table, "flags": lambda solution, _: " ".join(map(str, solution))},
    solvers=SOLVERS,
    default_solvers=(*Problem.default_solvers, "bfs", "best-first", "dp"),
    objective=lambda solution, instance: _total("values", solution, instance),
    maximize=True,
)
