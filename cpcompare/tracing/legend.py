"""How each kind of node looks in every format, and what it means."""

from collections.abc import Iterable
from dataclasses import dataclass

from cpcompare.reporting import shapes
from cpcompare.tracing.recording import Kind, Recording
from cpcompare.tracing.words import Words

STATES = (
    "Every node is a problem state: the choices on its path.",
    "A solution state has a value for every variable: it is a whole candidate.",
    "An answer state is a solution state that breaks no rule.",
)


@dataclass(frozen=True)
class Look:
    name: str
    meaning: str
    symbol: str
    ascii: str
    dot_shape: str
    fill: str
    rim: str


# fmt: off
LOOKS = {
    Kind.INNER: Look("node", "a consistent prefix, numbered in visiting order",
                     "○", "o", "circle", shapes.PAPER, shapes.INK),
    Kind.REJECTED: Look("rejected", "a candidate that breaks a rule, and is not a node",
                        "\N{MULTIPLICATION SIGN}", "x", "plain", shapes.PAPER, shapes.RED),
    Kind.DEAD_END: Look("dead end", "no candidate is left",
                        "■", "#", "square", "#ffe2a8", "#a35b00"),
    Kind.CUT: Look("cut", "its bound cannot beat the best so far",
                   "◆", "%", "diamond", "#e6d8ff", "#6d35b8"),
    Kind.ANSWER: Look("answer", "an answer state, which is a solution",
                      "★", "*", "star", shapes.GREEN, shapes.GREEN),
    Kind.LIVE: Look("unfinished", "the search has not done with it",
                    "◌", "?", "circle", shapes.PALE_BLUE, shapes.BLUE),
}
# fmt: on


def kinds_in(recordings: Iterable[Recording]) -> list[Kind]:
    """Those to explain: the ones that occur, and always nodes and answers."""
    present = {node.kind for recording in recordings for node in recording.nodes}
    return [kind for kind in Kind if kind in present or kind in (Kind.INNER, Kind.ANSWER)]


def notes_on(searches: Iterable[Words]) -> list[str]:
    """The sentences that stand beside the kinds."""
    return [*(line for words in searches for line in words.dive()), *STATES]


def glyph(kind: Kind) -> str:
    """The SVG of a node, around the origin."""
    look, origin = LOOKS[kind], (0, 0)
    style = {"stroke": look.rim, "stroke_width": 1.8, "stroke_linejoin": "round"}
    layer = shapes.Layer.BODY
    if kind is Kind.REJECTED:
        return shapes.cross(origin, 4.5).markup
    if kind is Kind.DEAD_END:
        return shapes.box((-15, -14), (30, 28), look.fill, layer, **style).markup
    if kind is Kind.CUT:
        return shapes.polygon(
            [(0, -18), (21, 0), (0, 18), (-21, 0)], look.fill, layer, **style
        ).markup
    if kind is Kind.ANSWER:
        tips, notches = shapes.around(10, origin, 22), shapes.around(10, origin, 13.5)
        star = [(tips, notches)[k % 2][k] for k in range(10)]
        return shapes.polygon(star, look.fill, layer, **style).markup
    dashes = "5 3" if kind is Kind.LIVE else None
    return shapes.disc(origin, 15.5, look.fill, layer, stroke_dasharray=dashes, **style).markup


def number_color(kind: Kind) -> str:
    return shapes.PAPER if kind is Kind.ANSWER else shapes.INK
