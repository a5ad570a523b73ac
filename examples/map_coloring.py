"""Colour the states and territories of Australia so that no two that share a border match.

This problem file imports nothing from cpcompare. Since it has a `network`, every search of the
ladder (backtracking, forward checking, arc consistency and more) can solve it:

    python compare.py --problem examples/map_coloring.py --solvers ladder --stats
    python compare.py --problem examples/map_coloring.py --colors 4 --solvers fc-mrv,mac-cbj
"""

from collections.abc import Callable

PARAMETERS = {"colors": 3}  # each becomes an option, and an argument of the functions below

REGIONS = ("WA", "NT", "SA", "QLD", "NSW", "VIC", "TAS")
BORDERS = (
    ("WA", "NT"),
    ("WA", "SA"),
    ("NT", "SA"),
    ("NT", "QLD"),
    ("SA", "QLD"),
    ("SA", "NSW"),
    ("SA", "VIC"),
    ("QLD", "NSW"),
    ("NSW", "VIC"),
)
NAMES = ("red", "green", "blue", "yellow")

Constraint = tuple[str, str, Callable[[str, str], bool]]


def network(colors: int) -> tuple[dict[str, list[str]], list[Constraint]]:
    """Each variable's values, and an `(x, y, test)` for each rule on two variables."""
    domains = {region: _palette(colors) for region in REGIONS}
    return domains, [(region, neighbour, lambda a, b: a != b) for region, neighbour in BORDERS]


def check(solution: tuple[str, ...], colors: int) -> str | None:
    """The rule that a solution breaks, or None. It lists the colours in the order of REGIONS."""
    if len(solution) != len(REGIONS):
        return f"it colours {len(solution)} regions, not {len(REGIONS)}"
    color_of = dict(zip(REGIONS, solution, strict=True))
    for region, color in color_of.items():
        if color not in _palette(colors):
            return f"{region} is {color!r}, which is not one of the {colors} colours"
    for region, neighbour in BORDERS:
        if color_of[region] == color_of[neighbour]:
            return f"{region} and {neighbour} share a border, and both are {color_of[region]}"
    return None


def draw(solution: tuple[str, ...], colors: int) -> str:
    return "\n".join(f"{region:4}{color}" for region, color in zip(REGIONS, solution, strict=True))


def _palette(colors: int) -> list[str]:
    return [NAMES[i] if i < len(NAMES) else f"colour {i + 1}" for i in range(colors)]
