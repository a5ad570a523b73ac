"""Trees as one SVG picture."""

from collections.abc import Iterator, Sequence

from cpcompare.reporting import shapes
from cpcompare.reporting.shapes import GREY, INK, RED, element, label, text_width
from cpcompare.tracing.layout import CAPTION, CHOICE, TOP, Layout, Place, lay_out
from cpcompare.tracing.legend import LOOKS, glyph, kinds_in, notes_on, number_color
from cpcompare.tracing.recording import Kind, Node
from cpcompare.tracing.words import Words

_MARGIN, _GAP = 20, 36
_TREES = 104  # where they begin, below the headings
_LINE = 26  # of the legend


def render(title: str, searches: Sequence[Words]) -> str:
    parts = [label((_MARGIN, 28), title, 22, INK, "start", font_weight="bold").markup]
    x, bottom = _MARGIN, 0
    bus = max(lay_out(words).bus for words in searches)
    for words in searches:
        layout = lay_out(words, bus)
        said = max(text_width(words.summary(), 14), text_width(words.stopped(), 14))
        width = max(layout.gutter + layout.width, round(said))
        parts.append(_moved(x, 0, "".join(_heading(words))))
        parts.append(_moved(x + layout.gutter, _TREES, "".join(_tree(layout, width))))
        x, bottom = x + width + _GAP, max(bottom, _TREES + layout.height)
    kinds = kinds_in(words.recording for words in searches)
    width = max(x - _GAP + _MARGIN, round(text_width(title, 24)) + 2 * _MARGIN, 560)
    notes = notes_on(searches)
    notes_at = (480, 0) if width > 1060 else (0, len(kinds) * _LINE + 4)
    parts.append(_moved(_MARGIN, bottom + 26, "".join(_legend(kinds, notes, notes_at))))
    height = bottom + 26 + max(len(kinds) * _LINE, notes_at[1] + len(notes) * _LINE)
    return shapes.document("\n".join(parts), (width, height), title) + "\n"


def _moved(x: int, y: int, markup: str, scale: float = 1, **attributes: object) -> str:
    transform = f"translate({x} {y})" + f" scale({scale})" * (scale != 1)
    return element("g", markup, transform=transform, **attributes)


def _heading(words: Words) -> Iterator[str]:
    yield label((0, 58), words.recording.title, 16, INK, "start", font_weight="bold").markup
    yield label((0, 78), words.summary(), 14, GREY, "start").markup
    if words.stopped():
        yield label((0, 95), words.stopped(), 14, RED, "start").markup


def _tree(layout: Layout, width: int) -> Iterator[str]:
    for depth, name in enumerate(layout.levels):
        y = TOP + depth * layout.level
        yield shapes.box((-layout.gutter, y - 13), (width, 26), "#f3f5f9", rx=5).markup
        yield label((7 - layout.gutter, y), name, 13, GREY, "start").markup
    edges = []
    for node, place in layout.places.items():
        if node.parent:
            start = f"M{layout.places[node.parent].x} {TOP + node.parent.depth * layout.level}"
            drop = layout.level - layout.bus - 9 * (node.kind is Kind.REJECTED)
            edges.append(f"{start}v{layout.bus}H{place.x}v{drop}")
    if edges:
        yield shapes.stroke("\n".join(edges), "#8a93a3", 1.3, stroke_linejoin="round").markup
    for node in sorted(layout.places, key=lambda node: node.born):
        place = layout.places[node]
        named = {"class": f"node {node.kind}" if node.number else node.kind}
        y = TOP + node.depth * layout.level
        yield "\n" + _moved(place.x, y, "".join(_node(node, place)), 1, **named)


def _node(node: Node, place: Place) -> Iterator[str]:
    yield glyph(node.kind)
    if node.number:
        size = min(15, 46 / len(str(node.number)))
        yield label((0, 0), node.number, size, number_color(node.kind), font_weight="bold").markup
    ink = INK if node.number else RED
    for y, text, size, color in (
        (CHOICE, place.label, 13, ink),
        (CAPTION, place.caption, 12, GREY),
    ):
        if text:
            yield shapes.box((-3, y - 7), (6, 14), shapes.PAPER).markup  # a gap in the edge
            yield label((0, y), text, size, color).markup


def _legend(kinds: Sequence[Kind], notes: Sequence[str], at: tuple[int, int]) -> Iterator[str]:
    for row, kind in enumerate(kinds):
        look = LOOKS[kind]
        yield _moved(12, row * _LINE, glyph(kind), 1 if kind is Kind.REJECTED else 0.6)
        yield label((34, row * _LINE), f"{look.name}: {look.meaning}", 14, INK, "start").markup
    for row, note in enumerate(notes):
        yield label((at[0], at[1] + row * _LINE), note, 14, GREY, "start").markup
