"""The formats of a file of cities, and those of them that list coordinates or distances."""

import math
from collections.abc import Sequence
from functools import cached_property, partial

from cpcompare.core.values import Instance
from cpcompare.problems.tsp.distances import MAX_CITIES, Point, all_pairs, make_cities, read_point
from cpcompare.problems.tsp.tsplib import read_tsplib_cities
from cpcompare.readers import matrices
from cpcompare.readers.columns import NamedColumns, Roles, data_rows, find_table, read_column
from cpcompare.readers.decimals import Exact, is_number, split_unit
from cpcompare.readers.formats import Format, read_sheet
from cpcompare.readers.matrices import Matrix, counting, is_counting
from cpcompare.readers.sheet import Cell, Row, Sheet, cells_of, quote
from cpcompare.readers.source import Source
from cpcompare.readers.tsplib import is_tsplib
from cpcompare.readers.units import has_known_unit, require_one_unit, without_unit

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


class CitySheet(Sheet):
    """A file of cities, with the rows that the formats other than TSPLIB's share."""

    @cached_property
    def body(self) -> list[Row]:
        return matrices.unbracketed(self, [row for row in self.rows if row.text.upper() != "EOF"])

    @cached_property
    def named_matrix(self) -> Matrix | None:
        return matrices.named_matrix(self, self.body)

    @cached_property
    def unnamed(self) -> tuple[Sequence[Row], Sequence[Row]]:
        """The titles, and a row for each city, if no header names the columns."""
        titles, rows = matrices.split_titles(self.body, _is_data)
        matrices.pass_titles(self, titles, rows)
        if not rows:
            forms = "coordinates, as in 'name x y', nor a square matrix"
            raise self.error(None, f"found neither {forms}")
        count, rows = _split_count(rows)
        if count:
            self.expect_count(count, len(rows), "cities", MAX_CITIES)
            if not rows:
                raise self.error(count[0], "there are no cities")
        if all(len(row.cells) == len(rows) for row in rows) and len(rows) > 2:
            rows = [_with_diagonal(row, i) for i, row in enumerate(rows)]
        return titles, rows


def read_cities(source: Source, input_format: str | None = None) -> Instance:
    return read_sheet(CitySheet(source), FORMATS, input_format)


def _split_count(rows: Sequence[Row]) -> tuple[Cell | None, Sequence[Row]]:
    """Take the number of cities from above them, if it is there."""
    if rows and len(rows[0].filled) == 1 and rows[0].numeric:
        return cells_of(rows[:1])[0], rows[1:]
    return None, rows


def _is_data(row: Row) -> bool:
    cells = row.filled
    return row.numeric or (len(cells) > 2 and all(map(is_number, cells[-2:])))


def _is_matrix(sheet: CitySheet) -> bool:
    if sheet.named_matrix or _table(sheet, _PLANE) or _table(sheet, _GLOBE):
        return bool(sheet.named_matrix)
    _, rows = sheet.unnamed
    corner, *others = rows[0].filled
    if len(others) > 2:
        return all(map(is_number, others)) and (is_number(corner) or corner.lower() in _NO_DISTANCE)
    if any(len(row.filled) != len(rows) for row in rows):
        return False
    diagonal = {row.filled[i] for i, row in enumerate(rows)}
    firsts = [row.filled[0] for row in rows]
    barred = len(diagonal) == 1 and len(rows) == 3 and not is_counting(firsts)
    return barred or all(cell.strip("0.").lower() in _NO_DISTANCE for cell in diagonal)


def _with_diagonal(row: Row, i: int) -> Row:
    if row.cells[i : i + 1] == ("",):
        return row._replace(cells=(*row.cells[:i], "0", *row.cells[i + 1 :]))
    return row


def _read_matrix(sheet: CitySheet) -> Instance:
    if sheet.named_matrix:
        return _from_matrix(sheet, sheet.named_matrix)
    titles, rows = sheet.unnamed
    if len(rows) <= 3 and not sheet.forced:
        sheet.warn(
            rows[0].line,
            "read as a matrix of distances; for coordinates, give --input-format points",
        )
    return _from_matrix(sheet, matrices.bare_matrix(sheet, rows, titles))


def _from_matrix(sheet: Sheet, matrix: Matrix) -> Instance:
    names, rows = matrix
    sheet.limit(rows[0].line, len(names), MAX_CITIES, "cities")
    if any(map(has_known_unit, rows[0].cells + rows[-1].cells)):
        rows = _without_units(sheet, rows)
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
    if odd := matrices.asymmetry(distances):
        sheet.warn(rows[odd[0]].line, "the matrix is asymmetric: read as from row to column")
    return make_cities(sheet, names, distances)


def _without_units(sheet: Sheet, rows: Sequence[Row]) -> list[Row]:
    entries = [cell for cell in cells_of(rows) if cell[1].lower() not in _NO_DISTANCE]
    without_unit(sheet, entries, "the distance")  # which refuses units that differ
    return [row._replace(cells=tuple(split_unit(cell)[0] for cell in row.cells)) for row in rows]


def _read_points(sheet: CitySheet) -> Instance:
    """Read `x y`, `number x y` or `name x y`."""
    titles, rows = sheet.unnamed
    if titles and len(titles[-1].filled) == len(rows[0].filled):
        sheet.warn(titles[-1].line, "the last two columns are read as x and y")
    sheet.limit(None, len(rows), MAX_CITIES, "cities")
    sheet.warn_of_comments(rows)
    labels = [" ".join(row.filled[:-2]) for row in rows]
    for row, label in zip(rows, labels, strict=True):
        worded = not any(map(is_number, row.filled[1:-2]))
        if len(row.filled) < 2 or bool(label) != bool(labels[0]) or not worded:
            shape = "a name and two coordinates" if labels[0] else "two coordinates"
            raise sheet.row_error(row, f"is not {shape}")
    points = [read_point(sheet, row.line, row.filled[-2:]) for row in rows]
    if all(map(is_number, labels)) and not is_counting(labels):
        raise sheet.error(
            rows[0].line,
            "the first of three columns does not count 1, 2, 3...: "
            "name the columns, as in 'id x y' or 'x y z'",
        )
    if labels[0] and len(set(labels)) < len(labels):
        sheet.warn(None, "several cities have the same name: is this a list of cities?")
    return _on_plane(sheet, labels if labels[0] else counting(len(rows)), points)


def _table(sheet: CitySheet, roles: Roles) -> NamedColumns | None:
    return find_table(sheet, _split_count(sheet.body)[1], roles, list(roles)[:2])


def _read_table(sheet: CitySheet, roles: Roles) -> Instance:
    table = sheet.require(_table(sheet, roles), "header that names the coordinates")
    axes = [role for role in roles if role in table.columns and role != "name"]
    rows = data_rows(sheet, table, axes)
    if not rows:
        raise sheet.error(table.header.line, "there are no cities below the header")
    sheet.limit(None, len(rows), MAX_CITIES, "cities")
    names = [table.cell(row, "name") or str(i) for i, row in enumerate(rows, 1)]
    columns, measures = zip(*(read_column(sheet, table, rows, axis) for axis in axes), strict=True)
    if "x" in axes:
        require_one_unit(sheet, measures, strict=False)
    points = [
        read_point(sheet, row.line, [column[i][1] for column in columns])
        for i, row in enumerate(rows)
    ]
    if count := _split_count(sheet.body)[0]:
        sheet.expect_count(count, len(rows), "cities", MAX_CITIES)
    if "x" in axes:
        return _on_plane(sheet, names, points)
    for row, (longitude, latitude) in zip(rows, points, strict=True):
        if abs(latitude) > 90 or abs(longitude) > 360:
            raise sheet.error(
                row.line, f"latitude {latitude:g}, longitude {longitude:g} is not on the globe"
            )
    sheet.warn(None, "distances are great circles in kilometres, rounded to the metre")
    return make_cities(sheet, names, all_pairs(points, _metres), points, decimals=3)


def _on_plane(sheet: Sheet, names: Sequence[str], points: Sequence[Point]) -> Instance:
    """Measure straight lines, to six digits of the map's width whatever its unit."""
    extent = max(max(axis) - min(axis) for axis in zip(*points, strict=True))
    decimals = min(15, max(0, 5 - math.floor(math.log10(extent)))) if extent else 0
    factor = 10**decimals
    distances = all_pairs(points, lambda p, q: int(math.dist(p, q) * factor + 0.5))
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


FORMATS: tuple[Format[CitySheet, Instance], ...] = (
    Format("tsplib", "TSPLIB's .tsp and .atsp", read_tsplib_cities, is_tsplib, unmistakable=True),
    Format(
        "matrix", "distances from row to column, with or without names", _read_matrix, _is_matrix
    ),
    Format(
        "table",
        "columns named x and y, and perhaps z",
        partial(_read_table, roles=_PLANE),
        partial(_table, roles=_PLANE),
    ),
    Format(
        "places",
        "columns named latitude and longitude",
        partial(_read_table, roles=_GLOBE),
        partial(_table, roles=_GLOBE),
    ),
    Format("points", "x and y on each line, perhaps after a name", _read_points),
)
