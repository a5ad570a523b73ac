"""From points, or from a table of exact distances, to an instance."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from hashlib import sha256

from cpcompare.core.values import Instance, Published
from cpcompare.readers.decimals import Exact, places
from cpcompare.readers.sheet import MAX_TOTAL, Sheet, quote

MAX_CITIES = 2000  # the whole matrix is kept
MAX_COORDINATE = 10**12
MAX_PLACES = 9

Point = tuple[float, ...]

# Names and optima, by a hash of the distances, so an edited file never inherits an optimum.
_TSPLIB = {
    "0dbc526e25a7160406e3bfd0": ("burma14", 3323),
    "94a5c4ed4a4141a196cdd9bf": ("ulysses16", 6859),
    "79ea8280e649b366b715c4f9": ("br17", 39),
    "6ef6d177ce0db838c64f7777": ("gr17", 2085),
    "1aab8a628eef1e68795f7a72": ("gr21", 2707),
    "b4bbf3cba4b31a8dd9ebdeab": ("ulysses22", 7013),
    "f3046e14575adab0c6a47b9e": ("gr24", 1272),
    "aec22c701cfb513969ce243e": ("fri26", 937),
    "4ac2421f4408f45ac30d7549": ("bayg29", 1610),
    "c04473e0990d402212caeea1": ("bays29", 2020),
    "890bc84ccbd56f7c0e0f37cc": ("dantzig42", 699),
    "c00b51139b9d8ab314e11d7b": ("swiss42", 1273),
    "e5169e237cd43365f95fc2af": ("att48", 10628),
    "d73b76488558767caa5bd1ec": ("gr48", 5046),
    "69168c4f3a53525bd51c0c9e": ("hk48", 11461),
    "d1f188ec17f69675319e6a44": ("eil51", 426),
    "278804750adf12c9d71b2c23": ("berlin52", 7542),
    "004306c248a46905f28fda77": ("brazil58", 25395),
    "65c8955df1555388796c2d40": ("st70", 675),
    "80b071f7c7de270b373b8720": ("eil76", 538),
    "ef2106876bf58e0d4eb94314": ("rat99", 1211),
    "c17a85c79b0374f575064d3d": ("kroC100", 20749),
    "6ca1f6e03d79f71a5ab717d8": ("rd100", 7910),
    "b0330a590087c96d2ae42034": ("eil101", 629),
}


def read_point(sheet: Sheet, line: int, cells: Sequence[str]) -> Point:
    coordinates = [sheet.number(line, cell, "the coordinate") for cell in cells]
    for cell, coordinate in zip(cells, coordinates, strict=True):
        if not -MAX_COORDINATE <= coordinate <= MAX_COORDINATE:
            raise sheet.error(line, f"the coordinate {quote(cell)} is beyond the limit of 10^12")
    return tuple(map(float, coordinates))


def all_pairs(points: Sequence[Point], distance: Callable[[Point, Point], int]) -> list[list[int]]:
    matrix = [[distance(p, q) for q in points[:i]] + [0] for i, p in enumerate(points)]
    for i, row in enumerate(matrix):
        row += [below[i] for below in matrix[i + 1 :]]
    return matrix


def make_cities(
    sheet: Sheet,
    names: Sequence[str],
    distances: Sequence[Sequence[Exact]],
    points: Sequence[Point] | None = None,
    decimals: int = 0,
) -> Instance:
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
    decimals += more
    drawn = tuple(point[:2] for point in points) if points else None  # (x, y), with y upwards
    return Instance(
        sheet.title,
        {},
        {"distances": scaled},
        view={"names": tuple(names), "points": drawn},
        decimals=decimals,
        published=None if decimals else _published(scaled),
        warnings=sheet.warnings,
        read_as=sheet.read_as("1 city" if len(names) == 1 else f"{len(names):,} cities"),
    )


def _published(distances: Sequence[Sequence[int]]) -> Published | None:
    text = "\n".join(" ".join(map(str, row)) for row in distances)
    known = _TSPLIB.get(sha256(text.encode()).hexdigest()[:24])
    return Published(known[1], f"TSPLIB {known[0]}") if known else None
