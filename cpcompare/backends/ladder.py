"""A network of constraints, searched by handwritten/csp. The row's name says how."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from cpcompare.backends.plain import Stream
from cpcompare.core import bundled
from cpcompare.core.bundled import csp_strategy
from cpcompare.core.errors import InputError
from cpcompare.core.solver import Backend, Driver, Solver
from cpcompare.core.values import Mode, Solution

INFERENCES = {"bt": "backtracking", "fc": "forward checking", "mac": "arc consistency"}
_ORDERS = {"mrv": "fewest values first", "wdeg": "fewest values per failure first"}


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
        return self._network_class(*self.function(**args))

    def start(self, args: Mapping[str, Any], seed: int = 0, counting: bool = False) -> Driver:
        network = self.network(args)
        counters = bundled.csp_report.Counters() if counting else None
        solutions: Iterator[Solution]
        if self.seeded:
            solutions = self._min_conflicts(network, seed, counters)
        else:
            solutions = self._search(network, self.strategy, counters)
        driver = Stream(solutions)
        driver.builds = True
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
