"""A network of constraints, searched by handwritten/csp. The row's name says how."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, ClassVar

from cpcompare.backends.plain import Stream
from cpcompare.core import bundled
from cpcompare.core.bundled import csp_strategy
from cpcompare.core.digest import Fault
from cpcompare.core.errors import InputError, describe
from cpcompare.core.problem import ProblemError
from cpcompare.core.solver import Backend, Driver, Emit, Solver
from cpcompare.core.values import Mode, Solution

INFERENCES = {"bt": "backtracking", "fc": "forward checking", "mac": "arc consistency"}
_ORDERS = {"mrv": "fewest values first", "wdeg": "fewest values per failure first"}


@contextmanager
def _stating(file: str | None) -> Iterator[None]:
    """What a user's network raises is a fault of their problem file, and not of the search."""
    try:
        yield
    except (InputError, Fault, NotImplementedError, MemoryError, RecursionError):
        raise
    except Exception as error:
        if file is None:
            raise
        raise ProblemError(f"{file}: its network cannot be used: {describe(error)}") from None


class _NetworkStream(Stream):
    """A network's solutions. Its tests and its decoder run only as they are drawn."""

    builds = True

    def __init__(self, solutions: Iterator[Solution], file: str | None) -> None:
        super().__init__(solutions)
        self.file = file

    def count(self) -> int:
        with _stating(self.file):
            return super().count()

    def each(self, emit: Emit) -> None:
        with _stating(self.file):
            super().each(emit)


class Ladder(Backend):
    """Backtracking, with the inference and orders that the solver's name asks for."""

    modes: ClassVar[tuple[Mode, ...]] = (Mode.COUNT, Mode.FIRST)
    engine = "handwritten.csp.search:search"
    counted: ClassVar[tuple[str, ...]] = ("nodes", "checks", "backtracks", "pruned")

    def warm_up(self) -> None:
        self.strategy = csp_strategy.parse(self.solver.name)
        self._network_class = bundled.csp_network.Network
        self._search = bundled.csp_search.search
        self._min_conflicts = bundled.csp_local.min_conflicts

    def network(self, args: Mapping[str, Any]) -> "bundled.csp_network.Network":
        """The network of one instance."""
        with _stating(self.solver.file):
            stated = self.function(**args)
            parts = tuple(stated) if isinstance(stated, Iterable) else ()
            if len(parts) not in (2, 3) or isinstance(stated, Mapping):
                raise ValueError("network() must return (domains, constraints)")
            return self._network_class(*parts)

    def try_out(self, args: Mapping[str, Any]) -> None:
        """Build the network, and see that its tests can be called with two values."""
        arcs = [arc for neighbours in self.network(args).arcs for arc in neighbours.values()]
        for arc in arcs:
            test, backwards = arc.tests[0]  # the later ones may rely on it
            if arc.x_values and arc.y_values and not backwards:
                with _stating(self.solver.file), suppress(ArithmeticError, LookupError, ValueError):
                    test(arc.x_values[0], arc.y_values[0])  # a search may never try this pair

    def start(self, args: Mapping[str, Any], seed: int = 0, counting: bool = False) -> Driver:
        network = self.network(args)
        counters = bundled.csp_report.Counters() if counting else None
        solutions: Iterator[Solution]
        if self.seeded:
            solutions = self._min_conflicts(network, seed, counters)
        else:
            solutions = self._search(network, self.strategy, counters)
        driver = _NetworkStream(solutions, self.solver.file)
        if counting:
            driver.counters = lambda: {name: getattr(counters, name) for name in self.counted}
        return driver


class MinConflicts(Ladder):
    """The ladder's local search."""

    modes = (Mode.FIRST,)
    seeded = True
    engine = "handwritten.csp.local:min_conflicts"
    counted = ("checks", "steps")


def ladder_solvers(target: str, file: str | None = None) -> list[Solver]:
    """The usual progression of searches, for the network that `target` builds."""
    return [ladder_solver(name, target, file) for name in csp_strategy.LADDER]


def ladder_solver(name: str, target: str, file: str | None = None) -> Solver:
    """The search with a name such as `mac-mrv-lcv`. Raise InputError if its parts clash."""
    try:
        strategy = csp_strategy.parse(name)
    except ValueError as error:
        raise InputError(str(error)) from None
    if strategy.local:
        return Solver(name, MinConflicts, target, "local search by min-conflicts", file=file)
    parts = (
        INFERENCES[strategy.inference],
        _ORDERS.get(strategy.order),
        "ties broken by degree" if strategy.degree else None,
        "least constraining value first" if strategy.lcv else None,
        "backjumping" if strategy.cbj else None,
    )
    return Solver(name, Ladder, target, ", ".join(filter(None, parts)), file=file)


def has_ladder_part(name: str) -> bool:
    """Whether a solver's name is meant for one of the ladder's, well formed or not."""
    return any(f"-{part}-" in f"-{name}-" for part in csp_strategy.WORDS)
