"""Known answers for colouring. Graphs are recognised by their edges, so a name cannot mislead."""

from hashlib import sha256
from math import perm
from typing import TYPE_CHECKING

from cpcompare.core.values import Published
from cpcompare.problems.common.graphs import is_complete, is_petersen, is_ring

if TYPE_CHECKING:
    from cpcompare.readers.edges import Graph

# Names and chromatic numbers, by the fingerprint of the edges.
_DIMACS = {
    "c8a368deee90237b": ("myciel3", 4),
    "2a96a6caab14b016": ("myciel4", 5),
    "7fc3f34534bed337": ("queen5_5", 5),
    "65de51e2ff72030a": ("anna", 11),
    "6493af127be21bb3": ("jean", 10),
    "b29db18918c51386": ("homer", 13),
    "978b15365e83d6f9": ("1-FullIns_3", 4),
    "149b5c9fe5816240": ("R50_1g", 3),
    "a1b7a532ccbb6021": ("r125.1", 5),
}
_PETERSEN = (-352, 775, -814, 529, -230, 67, -12, 1)  # by power; times k(k - 1)(k - 2)


def chromatic_number(graph: "Graph", at_most: int) -> Published | None:
    """The fewest colours, if that is known and within the user's limit."""
    known = _fewest(graph)
    return known if known and known.value <= at_most else None


def colorings(graph: "Graph", k: int) -> Published | None:
    """The number of labelled colourings, if it is known."""
    if (known := _fewest(graph)) and known.value > k:
        return Published(0, f"{known.source} ({known.value})")
    if graph.n > 100:  # the number would be too long to show
        return None
    if is_complete(graph):
        return Published(perm(k, graph.n), "the chromatic polynomial of a complete graph")
    if is_ring(graph):
        count = (k - 1) ** graph.n + (-1) ** graph.n * (k - 1)
        return Published(count, "the chromatic polynomial of a cycle")
    if is_petersen(graph):
        count = perm(k, 3) * sum(factor * k**power for power, factor in enumerate(_PETERSEN))
        return Published(count, "the chromatic polynomial of the Petersen graph")
    return None


def _fewest(graph: "Graph") -> Published | None:
    if is_complete(graph):
        name, number = "a complete graph", graph.n
    elif is_ring(graph):
        name, number = ("an odd cycle", 3) if graph.n % 2 else ("an even cycle", 2)
    elif is_petersen(graph):
        name, number = "the Petersen graph", 3
    elif benchmark := _DIMACS.get(_fingerprint(graph)):
        name, number = f"DIMACS benchmark {benchmark[0]}", benchmark[1]
    else:
        return None
    return Published(number, f"the known chromatic number of {name}")


def _fingerprint(graph: "Graph") -> str:
    """Hash the edges. Vertices with no edge are left out: they need no further colour."""
    return sha256(" ".join(f"{a}-{b}" for a, b in graph.edges).encode()).hexdigest()[:16]
