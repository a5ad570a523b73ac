"""The parts of a search, and how a name such as `mac-mrv-degree-lcv` combines them."""

from dataclasses import dataclass

_INFERENCES = ("bt", "fc", "mac")
_ORDERS = ("mrv", "wdeg")
_LOCAL = "min-conflicts"

WORDS = (*_INFERENCES, *_ORDERS, "degree", "lcv", "cbj", _LOCAL)
LADDER = (
    "bt",
    "cbj",
    "fc",
    "fc-cbj",
    "fc-mrv",
    "mac",
    "mac-mrv",
    "mac-mrv-degree-lcv",
    "mac-wdeg",
    _LOCAL,
)


@dataclass(frozen=True)
class Strategy:
    """Which inference, which orders and whether to backjump."""

    inference: str = "bt"  # or "fc", "mac"
    order: str = "static"  # or "mrv", "wdeg"
    degree: bool = False  # break ties by the number of free neighbours
    lcv: bool = False  # try the least constraining value first
    cbj: bool = False  # conflict-directed backjumping
    local: bool = False  # min-conflicts, in place of all the above


def parse(name: str) -> Strategy:
    """Read parts joined by hyphens, in any order. Raise ValueError if they make no sense."""
    if name == _LOCAL:
        return Strategy(local=True)
    parts = name.split("-")
    if fault := _fault(parts):
        raise ValueError(f"solver {name!r}: {fault}")
    return Strategy(
        inference=next((part for part in parts if part in _INFERENCES), "bt"),
        order=next((part for part in parts if part in _ORDERS), "static"),
        degree="degree" in parts,
        lcv="lcv" in parts,
        cbj="cbj" in parts,
    )


def _fault(parts: list[str]) -> str | None:
    """Why these parts make no strategy, or None if they do."""
    if "min" in parts and "conflicts" in parts:
        return f"{_LOCAL} is a local search, and combines with no other part"
    for part in parts:
        if part not in WORDS:
            return f"{part!r} is not a part; the parts are {', '.join(WORDS)}"
        if parts.count(part) > 1:
            return f"{part} is given twice"
    for kind, words in (("kinds of inference", _INFERENCES), ("variable orders", _ORDERS)):
        given = [part for part in parts if part in words]
        if len(given) > 1:
            return f"{given[0]} and {given[1]} are both {kind}; choose one"
    if "degree" in parts and not any(order in parts for order in _ORDERS):
        return "degree only breaks ties; add mrv or wdeg"
    return None
