"""TSPLIB's tour instances, with distances as its specification defines them."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from operator import add

from cpcompare.core.errors import unknown
from cpcompare.core.values import Instance
from cpcompare.problems.tsp.distances import MAX_CITIES, Point, all_pairs, make_cities, read_point
from cpcompare.readers.decimals import Exact
from cpcompare.readers.matrices import asymmetry, counting
from cpcompare.readers.sheet import Sheet, quote
from cpcompare.readers.tsplib import Tsplib


def _degrees(angle: float) -> float:
    """Convert from DDD.MM, degrees and minutes."""
    whole = math.trunc(angle)
    return whole + 5 * (angle - whole) / 3


def _geo(p: Point, q: Point) -> int:
    # The published optima rest on this value of pi and this radius.
    lat1, lon1, lat2, lon2 = (3.141592 * _degrees(angle) / 180 for angle in (*p, *q))
    q1, q2, q3 = math.cos(lon1 - lon2), math.cos(lat1 - lat2), math.cos(lat1 + lat2)
    cosine = ((1 + q1) * q2 - (1 - q1) * q3) / 2
    return int(6378.388 * math.acos(max(-1, min(1, cosine))) + 1)


def _nearest(distance: float) -> int:
    return int(distance + 0.5)


def _gaps(p: Point, q: Point) -> Iterator[float]:
    return (abs(a - b) for a, b in zip(p, q, strict=True))


# These add from left to right, as the specification does. `math.dist`, and `sum` from Python 3.12,
# are more accurate, and so can land on the other side of a half.
def _squared(p: Point, q: Point) -> float:
    total = 0.0
    for a, b in zip(p, q, strict=True):
        total += (a - b) * (a - b)
    return total


def _manhattan(p: Point, q: Point) -> float:
    return float(reduce(add, _gaps(p, q)))


_METRICS: dict[str, Callable[[Point, Point], int]] = {
    "EUC_2D": lambda p, q: _nearest(math.sqrt(_squared(p, q))),
    "EUC_3D": lambda p, q: _nearest(math.sqrt(_squared(p, q))),
    "CEIL_2D": lambda p, q: math.ceil(math.sqrt(_squared(p, q))),
    "ATT": lambda p, q: math.ceil(math.sqrt(_squared(p, q) / 10)),
    "GEO": _geo,
    "MAN_2D": lambda p, q: _nearest(_manhattan(p, q)),
    "MAN_3D": lambda p, q: _nearest(_manhattan(p, q)),
    "MAX_2D": lambda p, q: _nearest(max(_gaps(p, q))),
    "MAX_3D": lambda p, q: _nearest(max(_gaps(p, q))),
}

# The columns that row i of n lists. A triangle by columns is the opposite one by rows.
_LAYOUTS: dict[str, Callable[[int, int], range]] = {
    "FULL_MATRIX": lambda i, n: range(n),
    "UPPER_ROW": lambda i, n: range(i + 1, n),
    "LOWER_ROW": lambda i, n: range(i),
    "UPPER_DIAG_ROW": lambda i, n: range(i, n),
    "LOWER_DIAG_ROW": lambda i, n: range(i + 1),
    "UPPER_COL": lambda i, n: range(i),
    "LOWER_COL": lambda i, n: range(i + 1, n),
    "UPPER_DIAG_COL": lambda i, n: range(i + 1),
    "LOWER_DIAG_COL": lambda i, n: range(i, n),
}


def read_tsplib_cities(sheet: Sheet) -> Instance:
    file = Tsplib(sheet, ("TSP", "ATSP"), MAX_CITIES)
    kind = _choice(file, "EDGE_WEIGHT_TYPE", [*_METRICS, "EXPLICIT"])
    names = counting(file.n)
    points: Sequence[Point] | None = None
    distances: Sequence[Sequence[Exact]]
    if kind == "EXPLICIT":
        distances = _explicit(file)
        if "NODE_COORD_SECTION" in file.sections:
            names, points = _points(file, "NODE_COORD_SECTION", 2)
    else:
        names, points = _points(file, "NODE_COORD_SECTION", 3 if "3D" in kind else 2)
        distances = all_pairs(points, _METRICS[kind])
        if kind == "GEO":
            points = [(_degrees(longitude), _degrees(latitude)) for latitude, longitude in points]
    if "DISPLAY_DATA_SECTION" in file.sections:
        names, points = _points(file, "DISPLAY_DATA_SECTION", 2)
    return make_cities(sheet, names, distances, points)


def _choice(file: Tsplib, key: str, known: list[str]) -> str:
    if file.word(key) not in known:
        raise file.sheet.error(file.line(key), str(unknown(key, file.word(key)[:40], known)))
    return file.word(key)


def _points(file: Tsplib, name: str, dimensions: int) -> tuple[tuple[str, ...], list[Point]]:
    """Read a section's cities in the order of their numbers; return their names and points."""
    sheet, rows = file.sheet, file.section(name)
    points: dict[int, Point] = {}
    for row in rows:
        if len(row.cells) != 1 + dimensions:
            raise sheet.row_error(row, f"is not a city's number and {dimensions} coordinates")
        city = sheet.whole(row.line, row.cells[0], "the city's number")
        if city in points:
            raise sheet.error(row.line, f"city {city} is listed twice")
        points[city] = read_point(sheet, row.line, row.cells[1:])
    sheet.expect(file.line("DIMENSION"), file.n, len(rows), f"cities in {name}")
    order = sorted(points)
    return tuple(map(str, order)), [points[city] for city in order]


def _explicit(file: Tsplib) -> list[list[Exact]]:
    sheet, n = file.sheet, file.n
    layout = _choice(file, "EDGE_WEIGHT_FORMAT", list(_LAYOUTS))
    columns = _LAYOUTS[layout]
    rows = file.section("EDGE_WEIGHT_SECTION")
    needed = sum(len(columns(i, n)) for i in range(n))
    found = sum(len(row.cells) for row in rows)
    sheet.expect(file.line("DIMENSION"), needed, found, f"distances ({layout}, {n} cities)")
    cells = ((row.line, cell) for row in rows for cell in row.cells)
    matrix: list[list[Exact]] = [[0] * n for _ in range(n)]
    for i in range(n):
        for j, (line, cell) in zip(columns(i, n), cells, strict=False):
            if i != j:
                matrix[i][j] = sheet.amount(line, cell, "the distance")
                if layout != "FULL_MATRIX":
                    matrix[j][i] = matrix[i][j]
            elif layout != "FULL_MATRIX" and cell != rows[0].cells[0] and cell.strip("0."):
                # Each of these layouts begins on the diagonal; a wrong label shows as it varies.
                raise sheet.error(line, f"{quote(cell)} is on the diagonal: is it really {layout}?")
    if file.word("TYPE") == "TSP" and (odd := asymmetry(matrix)):
        raise sheet.error(
            file.line("TYPE"),
            f"the matrix is not symmetric between cities {odd[1] + 1} and {odd[0] + 1}: "
            "if that is meant, write TYPE: ATSP",
        )
    return matrix
