"""Random binary problems of model B, with exact numbers of constraints and conflicts."""

from collections.abc import Callable
from fractions import Fraction
from itertools import combinations
from random import Random

from cpcompare.core.bundled import description
from cpcompare.core.errors import InputError
from cpcompare.core.values import Instance
from cpcompare.problems.csp.stated import Stated

MAX_CONFLICTS = 2_000_000


def random_instance(n: int, values: int, density: float, tightness: float, seed: int) -> Instance:
    """Constrain a share of the pairs of variables, and forbid a share of their value pairs."""
    names = [f"x{number}" for number in range(n)]
    scopes = list(combinations(names, 2))
    constraints, conflicts = _part(density, len(scopes)), _part(tightness, values * values)
    if constraints * conflicts > MAX_CONFLICTS:
        raise InputError(
            f"{constraints:,} constraints that forbid {conflicts:,} pairs each are too many: the "
            f"limit is {MAX_CONFLICTS:,} pairs in all"
        )
    draw = Random(seed).random  # the one method whose results Python promises to keep
    tables = []
    for scope in _sample(draw, len(scopes), constraints):
        forbidden = [divmod(pair, values) for pair in _sample(draw, values * values, conflicts)]
        tables.append(description.Table(scopes[scope], forbidden, allowed=False))
    stated = Stated(description.describe(dict.fromkeys(names, range(values)), tables))
    options = {"n": n, "values": values, "density": density, "tightness": tightness}
    title = ", ".join(
        [*(f"{name}={value:.12g}" for name, value in options.items()), f"seed {seed}"]
    )
    return Instance(title, options | {"seed": seed}, {"stated": stated}, view={"arrays": {}})


def _part(share: float, whole: int) -> int:
    """The nearest whole number to a share as it is written. A half rounds up."""
    return int(Fraction(repr(share)) * whole + Fraction(1, 2))


def _sample(draw: Callable[[], float], below: int, count: int) -> list[int]:
    """Different numbers from 0 up, by Floyd's method: every such set is as likely as any other."""
    chosen: set[int] = set()
    for top in range(below - count, below):
        number = int((top + 1) * draw())
        chosen.add(top if number in chosen else number)
    return sorted(chosen)
