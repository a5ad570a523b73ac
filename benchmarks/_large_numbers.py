"""Small random CP-SAT models that hold large numbers, each with its answer by brute force."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise, permutations, product
from math import isqrt
from operator import mul
from random import Random

from ortools.sat.python.cp_model import CpModel, Domain, LinearExpr

from cpcompare.backends.model import Built
from models.cpsat import knapsack, subset_sum, tsp

Solution = tuple[int, ...]


@dataclass(frozen=True)
class Case:
    built: Built
    solutions: set[Solution]
    cost: Callable[[Solution], int] | None = None  # to minimise; without one, list them all


def _numbers(random: Random, size: int, count: int) -> list[int]:
    """Numbers up to `size`: spread out, nearly equal, or near multiples of one number."""
    shape, noise = random.randrange(4), random.choice((2, 2, 10, 100))
    if shape == 0:
        return [random.randint(1, size) for _ in range(count)]
    if shape == 1:
        return [
            max(1, size // 5 * random.randint(1, 5) - random.randint(0, noise))
            for _ in range(count)
        ]
    return [max(1, size - random.randint(0, 2 * noise)) for _ in range(count)]


def _dot(coefficients: Iterable[int], values: Iterable[int]) -> int:
    return sum(map(mul, coefficients, values))


def _near_a_sum(random: Random, numbers: Sequence[int]) -> int:
    return sum(number for number in numbers if random.random() < 0.6) + random.randint(-2, 2)


def _knapsack(random: Random, size: int) -> Case:
    n = random.randint(5, 10)
    weights = _numbers(random, size, n)
    values = _numbers(random, random.choice((size, size, 1000)), n)
    capacity = max(0, _near_a_sum(random, weights))
    fitting = {taken for taken in product((0, 1), repeat=n) if _dot(weights, taken) <= capacity}
    return Case(knapsack.model(values, weights, capacity), fitting, lambda s: -_dot(values, s))


def _subset_sum(random: Random, size: int) -> Case:
    n = random.randint(5, 10)
    size //= 2  # the target counts towards the limit on their total
    numbers = [random.choice((1, 1, 1, -1)) * number for number in _numbers(random, size, n)]
    target = _dot(numbers, random.choices((0, 1), k=n))
    ways = {taken for taken in product((0, 1), repeat=n) if _dot(numbers, taken) == target}
    return Case(subset_sum.model(numbers, target), ways)


def _tsp(random: Random, size: int) -> Case:
    n = random.randint(4, 7)
    lengths = _numbers(random, size // 4, n * n)
    distances = [lengths[n * city : n * city + n] for city in range(n)]
    tours = {(0, *others) for others in permutations(range(1, n))}
    return Case(
        tsp.model(distances), tours, lambda s: sum(distances[a][b] for a, b in pairwise((*s, 0)))
    )


def _linear(large: str, random: Random, size: int) -> Case:
    """A few inequalities, some of them conditional. `large` says where the large numbers are."""
    n = random.randint(4, 6)

    def coefficients(place: str) -> list[int]:
        sizes = _numbers(random, size // 4, n) if large == place else random.choices((1, 2, 3), k=n)
        return [random.choice((1, 1, 1, -1)) * number for number in sizes]

    domains: list[Sequence[int]] = [range(random.randint(2, 4)) for _ in range(n)]
    if large == "offsets":
        domains = [range(low, low + 3) for low in _numbers(random, size // 4, n)]
    if large == "domains":
        domains = [sorted({0, *_numbers(random, size // 4, 2)}) for _ in range(n)]
    domains[0] = (0, 1)
    model, solutions = CpModel(), set(product(*domains))
    variables = [model.new_int_var_from_domain(Domain.from_values(each), "") for each in domains]
    for _ in range(random.randint(1, 3)):
        row = coefficients("coefficients")
        high = _dot(row, map(random.choice, domains)) + random.randint(0, 2)
        low = high - random.choice((2, size, 4 * size, 4 * size))
        added = model.add_linear_constraint(LinearExpr.weighted_sum(variables, row), low, high)
        if conditional := random.random() < 0.25:
            added.only_enforce_if(variables[0])
        solutions = {s for s in solutions if low <= _dot(row, s) <= high or conditional > s[0]}
    if large != "objective" and random.random() < 0.4:
        return Case((model, variables), solutions)
    costs = coefficients(
        random.choice(("coefficients", "objective")) if large != "objective" else large
    )
    model.minimize(LinearExpr.weighted_sum(variables, costs))
    return Case((model, variables), solutions, partial(_dot, costs))


def _products(random: Random, size: int) -> Case:
    """A knapsack whose weights are products of two smaller numbers, through helper variables."""
    n, root = random.randint(5, 9), isqrt(size)
    amounts, rates, values = (_numbers(random, most, n) for most in (root, root, 1000))
    weights = list(map(mul, amounts, rates))
    capacity = max(0, _near_a_sum(random, weights))
    model = CpModel()
    taken = [model.new_bool_var("") for _ in range(n)]
    held = [model.new_int_var(0, root, "") for _ in range(n)]
    for flag, amount, helper in zip(taken, amounts, held, strict=True):
        model.add(helper == amount * flag)
    spare = model.new_int_var(0, capacity, "") if random.random() < 0.3 else None
    load = LinearExpr.weighted_sum(held, rates)
    model.add(load <= capacity if spare is None else load + spare == capacity)
    model.maximize(LinearExpr.weighted_sum(taken, values))
    fitting = {flags for flags in product((0, 1), repeat=n) if _dot(weights, flags) <= capacity}
    return Case((model, taken), fitting, lambda s: -_dot(values, s))


FAMILIES: dict[str, Callable[[Random, int], Case]] = {
    "knapsack": _knapsack,
    "subset sum": _subset_sum,
    "tsp": _tsp,
    "products": _products,
    **{
        f"linear, large {place}": partial(_linear, place)
        for place in ("coefficients", "objective", "offsets", "domains")
    },
}
