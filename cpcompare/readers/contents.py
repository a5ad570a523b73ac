"""What the readers return. Vertices, items and cities are numbered from 0."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Graph:
    title: str
    n: int
    edges: tuple[tuple[int, int], ...]  # sorted, each once, the lower end first, no loops
    names: tuple[str, ...]  # each vertex as the user wrote it
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Puzzle:
    title: str
    grid: tuple[int, ...]  # row by row; 0 is blank, values start at 1
    box: tuple[int, int]  # rows and columns of one box; their product is the grid's side
    symbols: tuple[str, ...]  # how the user writes the values 1, 2, ...
    stated_count: int | None = None  # of solutions, if the file says
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Numbers:
    """A subset-sum instance. The integers are the user's numbers times 10**decimals."""

    numbers: tuple[int, ...]
    target: int
    decimals: int = 0
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Knapsack:
    """Values are scaled by 10**value_decimals, weights and capacity by 10**weight_decimals."""

    title: str
    values: tuple[int, ...]
    weights: tuple[int, ...]
    capacity: int
    names: tuple[str, ...]
    value_decimals: int = 0
    weight_decimals: int = 0
    stated_optimum: int | None = None  # if the file says; scaled like the values
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Cities:
    """A travelling-salesman instance. Distances are scaled by 10**decimals."""

    title: str
    distances: tuple[tuple[int, ...], ...]  # from row to column; 0 on the diagonal
    names: tuple[str, ...]
    points: tuple[tuple[float, float], ...] | None = None  # (x, y) to draw, y upwards
    decimals: int = 0
    warnings: tuple[str, ...] = ()
