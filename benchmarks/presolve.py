"""CP-SAT against brute force on models with large numbers, with our guard and without it."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from benchmarks._large_numbers import FAMILIES, Case, Solution
from benchmarks.figure import Figure, side_by_side
from cpcompare.backends.cpsat import CpSatDriver
from cpcompare.backends.cpsat_size import has_large_numbers
from cpcompare.backends.model import Built
from cpcompare.core.values import Mode
from models.cpsat import queens, tsp

_EXPONENTS = (3, 5, 6, 7, 8, 9, 10, 12, 14, 17)
_EACH = 400  # instances of each family at each size


def figures() -> Iterator[Figure]:
    total: Counter[str] = Counter()
    for exponent in _EXPONENTS:
        wrong: Counter[str] = Counter()
        for family, make in FAMILIES.items():
            for seed in range(_EACH):
                case = make(Random(f"{family} {exponent} {seed}"), 10**exponent)
                wrong["guarded"] += not _is_right(case, guarded=True)
                wrong["unguarded"] += not _is_right(case, guarded=False)
        yield _figure(f"numbers up to 10^{exponent}", wrong, _EACH * len(FAMILIES))
        total += wrong
    yield _figure("all sizes", total, _EACH * len(FAMILIES) * len(_EXPONENTS))
    yield from _costs()


def _is_right(case: Case, guarded: bool) -> bool:
    driver = CpSatDriver(case.built, Mode.BEST if case.cost else Mode.COUNT, threads=1)
    if not guarded:
        driver.solver.parameters.cp_model_presolve = True
    found: list[Solution] = []
    driver.each(found.append)
    if case.cost and found:
        best = min(map(case.cost, case.solutions), default=None)
        return found[-1] in case.solutions and case.cost(found[-1]) == best
    return sorted(found) == sorted(case.solutions)


def _figure(what: str, wrong: Counter[str], cases: int) -> Figure:
    measured = f"{wrong['guarded']} wrong of {cases:,}; {wrong['unguarded']} without the guard"
    return Figure(what, measured, "0", wrong["guarded"] == 0)


def _costs() -> Iterator[Figure]:
    """The inspection is in no reported time, but it is in the wait."""
    builders: dict[str, Callable[[], Built]] = {
        "8 queens": partial(queens.model, 8),
        "100 cities": partial(tsp.model, [[7] * 100] * 100),
    }
    for name, build in builders.items():
        building, inspecting = side_by_side(build, partial(has_large_numbers, build()[0]))
        measured = f"{1000 * inspecting:.2f} ms, against {1000 * building:.2f} ms to build it"
        yield Figure(f"inspecting the model of {name}", measured)
