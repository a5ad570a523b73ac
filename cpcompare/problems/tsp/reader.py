"""Read cities: from TSPLIB, a list of coordinates or a matrix of distances."""

import math
from collections.abc import Sequence
from itertools import takewhile

from cpcompare.problems.tsp.distances import MAX_CITIES, Point, coordinate, make_cities, pairwise
from cpcompare.problems.tsp.tsplib import read_tsplib_cities
from cpcompare.readers.columns import Table, data_rows, find_table
from cpcompare.readers.contents import Cities
from cpcompare.readers.decimals import Exact, is_number, quote
from cpcompare.readers.matrices import (
    Matrix,
    asymmetry,
    bare_matrix,
    counting,
    is_counting,
    named_matrix,
    pass_titles,
    unbracketed,
)
from cpcompare.readers.sheet import Row, Sheet
from cpcompare.readers.source import Source
from cpcompare.readers.tsplib import is_tsplib

EARTH_RADIUS_KM = 6371.0088  # the mean radius of the WGS 84 ellipsoid

_NAME = ("(?:city |place )?name|city|town|place|location|label", "(?:city |node )?id|node|no|index")
_AXIS = "(?:coord |coordinate |pos |position ){0}|{0}(?: ?coord| coordinate| pos| position| k?m)?"
_PLANE = {
    "x": (_AXIS.format("x"), "easting"),
    "y": (_AXIS.format("y"), "northing"),
    "z": (_AXIS.format("z"),),
    "name": _NAME,
}
_GLOBE = {
    "longitude": ("(?:longitude|long|lon|lng)(?: deg| degrees)?",),
    "latitude": ("(?:latitude|lat)(?: deg| degrees)?",),
    "name": _NAME,
}
_NO_DISTANCE = ("", "-", "x", "inf", "infinity", "\u221e")  # as written on a diagonal


def read_cities(source: Source) -> Cities:
    sheet = Sheet(source)
    if is_tsplib(sheet):
        return read_tsplib_cities(sheet)
    rows = unbracketed(sheet, [row for row in sheet.rows if row.text.upper() != "EOF"])
    if matrix := named_matrix(sheet, rows):
        return _from_matrix(sheet, matrix)
    counted = next((row for row in rows[:1] if len(row.filled) == 1 and row.numeric), None)
    rest = rows[bool(counted) :]
    for roles in (_PLANE, _GLOBE):
        if table := find_table(sheet, rest, roles, list(roles)[:2]):
            return _check_count(sheet, counted, _from_table(sheet, table))
    return _without_header(sheet, rows)


def _check_count(sheet: Sheet, counted: Row | None, cities: Cities) -> Cities:
    if counted:
        stated = sheet.whole(counted.line, counted.filled[0], "the number of cities", MAX_CITIES)
        sheet.expect(counted.line, stated, len(cities.names), "cities")
    return cities


def _without_header(sheet: Sheet, rows: Sequence[Row]) -> Cities:
    titles = list(takewhile(lambda row: not _is_data(row), rows))
    rows = rows[len(titles) :]
    pass_titles(sheet, titles, rows)
    if not rows:
        raise sheet.error(None, "found neither coordinates, as in 'name x y', nor a square matrix")
    counted = rows[0] if len(rows[0].filled) == 1 else None
    if counted:
        stated = sheet.whole(counted.line, counted.filled[0], "the number of cities", MAX_CITIES)
        rows = rows[1:]
        sheet.expect(counted.line, stated, len(rows), "cities")
        if not rows:
            raise sheet.error(counted.line, "there are no cities")
    if all(len(row.cells) == len(rows) for row in rows) and len(rows) > 2:
        rows = [_with_diagonal(row, i) for i, row in enumerate(rows)]
    if not _is_matrix(rows):
        if titles and len(titles[-1].filled) == len(rows[0].filled):
            sheet.warn(titles[-1].line, "the last two columns are read as x and y")
        return _from_list(sheet, rows)
    if len(rows) <= 3:
        sheet.warn(rows[0].line, "read as a matrix of distances; put 'x y' above coordinates")
    return _from_matrix(sheet, bare_matrix(sheet, rows, titles))


def _is_data(row: Row) -> bool:
    cells = row.filled
    return row.numeric or (len(cells) > 2 and all(map(is_number, cells[-2:])))


def _is_matrix(rows: Sequence[Row]) -> bool:
    width = len(rows[0].filled)
    if width > 3:
        return all(map(is_number, rows[0].filled[1:])) and _is_entry(rows[0].filled[0])
    if any(len(row.filled) != len(rows) for row in rows):
        return False
    diagonal = {row.filled[i] for i, row in enumerate(rows)}
    barred = len(diagonal) == 1 and width == 3 and not is_counting([r.filled[0] for r in rows])
    return barred or all(cell.strip("0.").lower() in _NO_DISTANCE for cell in diagonal)


def _is_entry(cell: str) -> bool:
    return is_number(cell) or cell.lower() in _NO_DISTANCE


def _with_diagonal(row: Row, i: int) -> Row:
    if row.cells[i : i + 1] == ("",):
        return row._replace(cells=(*row.cells[:i], "0", *row.cells[i + 1 :]))
    return row


def _from_matrix(sheet: Sheet, matrix: Matrix) -> Cities:
    names, rows = matrix.names, matrix.rows
    sheet.limit(rows[0].line, len(names), MAX_CITIES, "cities")
    # A road atlas fills in only one half.
    lower = not any(any(row.cells[i + 1 :]) for i, row in enumerate(rows))
    upper = not any(any(row.cells[:i]) for i, row in enumerate(rows))
    distances: list[list[Exact]] = [[0] * len(rows) for _ in rows]
    for i, row in enumerate(rows):
        own = row.cells[i]
        if own != rows[0].cells[0] and own.strip("0.,").lower() not in _NO_DISTANCE:
            raise sheet.error(
                row.line, f"this is no matrix of distances: {quote(own)} is on its diagonal"
            )
        for j in range(i + 1 if upper and not lower else 0, i if lower else len(rows)):
            if i != j:
                distances[i][j] = sheet.amount(row.line, row.cells[j], "the distance")
                if lower or upper:
                    distances[j][i] = distances[i][j]
    if odd := asymmetry(distances):
        sheet.warn(rows[odd[0]].line, "the matrix is asymmetric: read as from row to column")
    return make_cities(sheet, names, distances)


def _from_list(sheet: Sheet, rows: Sequence[Row]) -> Cities:
    """Read `x y`, `number x y` or `name x y`."""
    sheet.limit(None, len(rows), MAX_CITIES, "cities")
    labels = [" ".join(row.filled[:-2]) for row in rows]
    for row, label in zip(rows, labels, strict=True):
        worded = not any(map(is_number, row.filled[1:-2]))
        if len(row.filled) < 2 or bool(label) != bool(labels[0]) or not worded:
            shape = "a name and two coordinates" if labels[0] else "two coordinates"
            raise sheet.error(row.line, f"{quote(row.text)} is not {shape}")
    points = [tuple(coordinate(sheet, row.line, c) for c in row.filled[-2:]) for row in rows]
    if all(map(is_number, labels)) and not is_counting(labels):
        raise sheet.error(
            rows[0].line,
            "the first of three columns does not count 1, 2, 3...: "
            "name the columns, as in 'id x y' or 'x y z'",
        )
    return _on_plane(sheet, labels if labels[0] else counting(len(rows)), points)


def _from_table(sheet: Sheet, table: Table) -> Cities:
    axes = [role for role in (*_PLANE, *_GLOBE) if role in table.columns and role != "name"]
    rows = data_rows(sheet, table, axes)
    if not rows:
        raise sheet.error(table.header.line, "there are no cities below the header")
    sheet.limit(None, len(rows), MAX_CITIES, "cities")
    names = [table.cell(row, "name") or str(i) for i, row in enumerate(rows, 1)]
    points = [tuple(coordinate(sheet, r.line, table.cell(r, axis)) for axis in axes) for r in rows]
    if "x" in axes:
        return _on_plane(sheet, names, points)
    for row, (longitude, latitude) in zip(rows, points, strict=True):
        if abs(latitude) > 90 or abs(longitude) > 360:
            raise sheet.error(
                row.line, f"latitude {latitude:g}, longitude {longitude:g} is not on the globe"
            )
    sheet.warn(None, "distances are great circles in kilometres, rounded to the metre")
    return make_cities(sheet, names, pairwise(points, _metres), points, decimals=3)


def _on_plane(sheet: Sheet, names: Sequence[str], points: Sequence[Point]) -> Cities:
    """Keep six significant digits of the map's width, so that its unit does not matter."""
    extent = max(max(axis) - min(axis) for axis in zip(*points, strict=True))
    decimals = min(15, max(0, 5 - math.floor(math.log10(extent)))) if extent else 0
    factor = 10**decimals
    distances = pairwise(points, lambda p, q: int(math.dist(p, q) * factor + 0.5))
    sheet.warn(None, f"distances are straight lines, rounded to {decimals} decimal places")
    if len(points) > 2 and points[0] == points[-1]:
        sheet.warn(None, "the last city lies on the first, and is kept as a city of its own")
    return make_cities(sheet, names, distances, points, decimals=decimals)


def _metres(p: Point, q: Point) -> int:
    """The haversine formula, for (longitude, latitude) in degrees."""
    lon1, lat1, lon2, lat2 = map(math.radians, (*p, *q))
    across = math.cos(lat1) * math.cos(lat2) * math.sin((lon2 - lon1) / 2) ** 2
    half_chord = math.sqrt(math.sin((lat2 - lat1) / 2) ** 2 + across)
    return round(2000 * EARTH_RADIUS_KM * math.asin(min(1, half_chord)))
