"""A constraint network: variables, their domains, and tests on pairs of them.

Inside the engine a variable is its index, and a set of its values is a *mask*: an int whose
bit i stands for the i-th value of its domain. One value is a mask with one bit. So `a & b` is
the intersection, `a & ~b` the difference and `a.bit_count()` the size.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import Any

Solution = tuple[Any, ...]
Values = tuple[Any, ...]
Test = Callable[[Any, Any], object]
Constraint = tuple[Any, Any, Test]

_Tests = tuple[tuple[Test, bool], ...]  # each with whether it takes y's value first
_REMEMBERED = 512  # sets of values per table: all those of a sudoku cell


def each(mask: int) -> Iterator[int]:
    """The single values in a mask, in the order of the domain."""
    while mask:
        lowest = mask & -mask
        yield lowest
        mask ^= lowest


class Arc(dict[int, int]):
    """The constraints between x and y, as a table.

    `arc[mask]` is the values of y that some value of x in the mask allows.
    The table fills as the search asks, so the tests run at most once on a pair of values.
    """

    def __init__(self, tests: _Tests, x_values: Values, y_values: Values) -> None:
        self.tests, self.x_values, self.y_values = tests, x_values, y_values

    def __missing__(self, mask: int) -> int:
        if mask.bit_count() == 1:
            self[mask] = self._allowed_by(self.x_values[mask.bit_length() - 1])
            return self[mask]
        allowed = 0
        for value in each(mask):
            allowed |= self[value]
            if allowed.bit_count() == len(self.y_values):
                break
        if len(self) < _REMEMBERED:
            self[mask] = allowed
        return allowed

    def _allowed_by(self, a: Any) -> int:
        passed = list(enumerate(self.y_values))
        for test, backwards in self.tests:
            passed = [(i, b) for i, b in passed if (test(b, a) if backwards else test(a, b))]
        return sum(1 << i for i, _ in passed)


class Network:
    """A problem as variables and constraints, in the form that the search reads.

    `domains` maps each variable to its values; in a list, the variables are 0, 1, 2, ...

    A constraint `(x, y, test)` holds when `test(value of x, value of y)` is true. A solution is
    the tuple of values in the variables' order, passed through `decode` if there is one.
    """

    def __init__(
        self,
        domains: Mapping[Any, Iterable[Any]] | Iterable[Iterable[Any]],
        constraints: Iterable[Constraint],
        decode: Callable[[Values], Iterable[Any]] | None = None,
    ) -> None:
        if not isinstance(domains, Iterable):
            raise ValueError(f"the domains must be a dict or a list, not {domains!r}")
        if not isinstance(constraints, Iterable):
            raise ValueError(f"the constraints must be a list of (x, y, test), not {constraints!r}")
        given = dict(domains.items() if isinstance(domains, Mapping) else enumerate(domains))
        self.variables: list[Hashable] = list(given)
        self.values = _read_domains(given)
        self.full = [(1 << len(values)) - 1 for values in self.values]
        self.arcs = self._join(constraints)  # arcs[x][y], with each x's neighbours in order
        self._decode = decode
        self._restricts: list[dict[int, bool]] = [{} for _ in given]

    def restricts(self, x: int, mask: int) -> bool:
        """Whether some neighbour's full domain has a value that none of these values allows."""
        known = self._restricts[x]
        answer = known.get(mask)
        if answer is None:
            answer = any(arc[mask] != self.full[y] for y, arc in self.arcs[x].items())
            if len(known) < _REMEMBERED:
                known[mask] = answer
        return answer

    def value(self, x: int, value: int) -> Any:
        """What a one-bit mask stands for."""
        return self.values[x][value.bit_length() - 1]

    def solution(self, assignment: Iterable[int]) -> Solution:
        """The solution in which every variable has the value given."""
        values = tuple([self.value(x, value) for x, value in enumerate(assignment)])
        return tuple(self._decode(values)) if self._decode else values

    def _join(self, constraints: Iterable[Constraint]) -> list[dict[int, Arc]]:
        index = {variable: x for x, variable in enumerate(self.variables)}
        arcs: list[dict[int, Arc]] = [{} for _ in index]
        alike: dict[object, Arc] = {}  # the same tests on the same domains need one table
        for constraint in constraints:
            first, second, test = _read_constraint(constraint, index)
            for x, y, backwards in ((first, second, False), (second, first, True)):
                earlier = arcs[x][y].tests if y in arcs[x] else ()
                key = id(earlier), id(test), backwards, id(self.values[x]), id(self.values[y])
                if key not in alike:
                    alike[key] = Arc((*earlier, (test, backwards)), self.values[x], self.values[y])
                arcs[x][y] = alike[key]
        return [dict(sorted(neighbours.items())) for neighbours in arcs]


def _read_domains(given: Mapping[Hashable, Iterable[Any]]) -> list[Values]:
    """Check each domain and make it a tuple. Variables given the same object share the tuple."""
    read: dict[int, Values] = {}
    for variable, domain in given.items():
        if id(domain) in read:
            continue
        try:  # a set has no order of its own, and the counters must not vary from run to run
            values = tuple(sorted(domain) if isinstance(domain, set | frozenset) else domain)
            repeated = [value for value, times in Counter(values).items() if times > 1]
        except TypeError as error:
            raise ValueError(
                f"the domain of {variable!r} must be a list of hashable values: {error}"
            ) from None
        if repeated:
            raise ValueError(f"the domain of {variable!r} repeats the value {repeated[0]!r}")
        read[id(domain)] = values
    return [read[id(domain)] for domain in given.values()]


def _read_constraint(constraint: Any, index: Mapping[Hashable, int]) -> tuple[int, int, Test]:
    try:
        x, y, test = constraint
        first, second = index[x], index[y]
    except KeyError as error:
        raise ValueError(f"a constraint names the unknown variable {error.args[0]!r}") from None
    except (TypeError, ValueError):
        raise ValueError(f"a constraint must be (x, y, test), not {constraint!r}") from None
    if first == second:
        raise ValueError(f"a constraint joins {x!r} to itself; narrow its domain instead")
    if not callable(test):
        raise ValueError(f"the test on {x!r} and {y!r} must be a function, not {test!r}")
    return first, second, test
