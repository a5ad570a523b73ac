"""Where the nodes go. Each subtree owns a strip of the width, so nothing can overlap.

From a node's centre downwards come its caption, the *bus* that its children hang from, and then
the label of each child's choice.
"""

from dataclasses import dataclass

from cpcompare.reporting.shapes import text_width
from cpcompare.tracing.narration import Narrator
from cpcompare.tracing.recording import Fate, Node

TOP = 34  # the height of the root's centre
CAPTION, CHOICE = 29, -30  # from a node's centre
_MARGIN = 14
_APART = 8  # between the rejected candidates of different nodes


@dataclass(frozen=True, slots=True)
class Place:
    x: int
    left: int  # of the strip
    right: int
    half: int  # of the node's own width
    label: str
    caption: str


@dataclass(frozen=True)
class Placement:
    places: dict[Node, Place]
    levels: list[str]  # the variable of each level, if all its nodes have the same
    level: int  # the distance between levels
    bus: int
    gutter: int  # for the levels' names, left of x = 0
    width: int
    height: int


def place_nodes(narrator: Narrator, bus: int = 22) -> Placement:
    """Give each node a position. The bar joining its children hangs at least `bus` below it."""
    nodes = list(narrator.recording.nodes[0].descendants())
    levels = _level_names(narrator)
    texts = {node: (narrator.label(node), caption(narrator, node, not levels)) for node in nodes}
    own = {node: _width(node, *texts[node]) for node in nodes}
    below, strip = dict.fromkeys(nodes, 0), dict.fromkeys(nodes, 0)
    for node in reversed(nodes):
        apart = _APART if any(child.fate is Fate.REJECTED for child in node.children) else 0
        strip[node] = max(own[node], below[node] + apart)
        if node.parent:
            below[node.parent] += strip[node]

    left = {nodes[0]: _MARGIN}
    for node in nodes:
        edge = left[node] + (strip[node] - below[node]) // 2
        for child in node.children:
            left[child], edge = edge, edge + strip[child]

    places: dict[Node, Place] = {}
    for node in reversed(nodes):
        right, half = left[node] + strip[node], own[node] // 2
        ends = [places[child].x for child in node.children[:1] + node.children[-1:]]
        x = min(max(sum(ends) // 2, left[node] + half), right - half)
        places[node] = Place(x, left[node], right, half, *texts[node])

    if any(node.children and place.caption for node, place in places.items()):
        bus = 40
    level = bus + 42
    gutter = round(max(text_width(name, 13) for name in levels)) + 14 if levels else 0
    height = TOP + level * max(node.depth for node in nodes) + CAPTION + 12
    return Placement(places, levels, level, bus, gutter, places[nodes[0]].right + _MARGIN, height)


def _level_names(narrator: Narrator) -> list[str]:
    """The variable of each level; nothing, if the nodes of some level differ in it."""
    variables: dict[int, object] = {}
    for node in narrator.recording.nodes[1:]:
        if variables.setdefault(node.depth, node.variable) != node.variable:
            return []
    return ["root", *map(narrator.variable, variables.values())]


def caption(narrator: Narrator, node: Node, name_branch: bool) -> str:
    """What stands under a node: its bound, the variable that is next, or the one left empty."""
    if narrator.emptied(node):
        return f"{narrator.variable(node.culprit)}: none"
    branch = f"{narrator.variable(node.branch)}?" if name_branch and node.children else ""
    return " ".join(filter(None, (narrator.bound(node), branch)))


def _width(node: Node, label: str, caption: str) -> int:
    glyph = {Fate.REJECTED: 18, Fate.CUT: 48, Fate.ANSWER: 48}.get(node.fate, 38)
    return 2 * round(max(glyph, text_width(label, 13) + 8, text_width(caption, 12) + 8) / 2)
