"""From points, or from a table of exact distances, to cities."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from cpcompare.readers.contents import Cities
from cpcompare.readers.decimals import MAX_TOTAL, Exact, places, quote
from cpcompare.readers.sheet import Sheet

MAX_CITIES = 2000  # the whole matrix is kept
MAX_COORDINATE = 10**12
MAX_PLACES = 9

Point = tuple[float, ...]


def coordinate(sheet: Sheet, line: int, text: str) -> float:
    number = sheet.number(line, text, "the coordinate")
    if not -MAX_COORDINATE <= number <= MAX_COORDINATE:
        raise sheet.error(line, f"the coordinate {quote(text)} is beyond the limit of 10^12")
    return float(number)


def pairwise(points: Sequence[Point], distance: Callable[[Point, Point], int]) -> list[list[int]]:
    matrix = [[distance(p, q) for q in points[:i]] + [0] for i, p in enumerate(points)]
    for i, row in enumerate(matrix):
        row += [below[i] for below in matrix[i + 1 :]]
    return matrix


def make_cities(
    sheet: Sheet,
    names: Sequence[str],
    distances: Sequence[Sequence[Exact]],
    points: Sequence[Point] | None = None,
    *,
    title: str = "",
    decimals: int = 0,
) -> Cities:
    """Scale the distances to integers. `decimals` says by how much they are scaled already."""
    fractional = [row for row in distances if Fraction in map(type, row)]
    more = places(entry for row in fractional for entry in row)
    if more > MAX_PLACES:
        more = 6
        sheet.warn(None, f"distances are rounded to {more} decimal places")
    factor = 10**more
    scaled = tuple(
        tuple([round(entry * factor) for entry in row] if more else map(int, row))
        for row in distances
    )
    if sum(map(sum, scaled)) > MAX_TOTAL:
        raise sheet.error(None, "the distances add up to more than the limit of 10^18")
    drawn = tuple((point[0], point[1]) for point in points) if points else None
    title = title or sheet.source.title
    return Cities(title, scaled, tuple(names), drawn, decimals + more, sheet.warnings)
