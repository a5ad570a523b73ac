"""Trees as one page that steps through the search, and needs nothing but a browser."""

import json
from collections.abc import Hashable, Iterable, Iterator, Sequence
from html import escape
from importlib.resources import files
from string import Template
from typing import Any, Generic, TypeVar

from cpcompare.problems.common.scene import LIST_SIZE, Path, Scene, listing
from cpcompare.reporting.shapes import Shape, element, one_line
from cpcompare.tracing.layout import CAPTION, CHOICE, TOP, lay_out
from cpcompare.tracing.legend import LOOKS, glyph, kinds_in, notes_on
from cpcompare.tracing.recording import Kind, Node, Order
from cpcompare.tracing.words import Words

_Item = TypeVar("_Item", bound=Hashable)

_WAITING = {
    Order.DEPTH_FIRST: "Stack, top last",
    Order.BREADTH_FIRST: "Queue, front first",
    Order.BEST_FIRST: "Priority queue, best first",
}


class _Pool(dict[_Item, int], Generic[_Item]):
    """Numbers each distinct item, so that the page holds it once."""

    def __missing__(self, item: _Item) -> int:
        return self.setdefault(item, len(self))


def render(title: str, searches: Sequence[Words]) -> str:
    for scene in {words.scene for words in searches}:
        scene.prepare()
    texts, shapes = _Pool[str](), _Pool[Shape]()
    data = {
        "searches": [_search(words, texts, shapes) for words in searches],
        "texts": list(texts),
        "shapes": [shape.markup for shape in shapes],
        "layers": [shape.layer for shape in shapes],
        "glyphs": {kind: glyph(kind) for kind in Kind},
    }
    kinds = kinds_in(words.recording for words in searches)
    if any(words.recording.order is not Order.DEPTH_FIRST for words in searches):
        kinds = list(dict.fromkeys([*kinds, Kind.LIVE]))  # how a node in the queue looks
    return Template(_asset("page.html")).substitute(
        title=escape(one_line(title)),
        key="".join(_key(kind, LOOKS[kind].name) for kind in kinds),
        legend="".join(_key(kind, f"{LOOKS[kind].name}: {LOOKS[kind].meaning}") for kind in kinds),
        states=f"<p>{escape(' '.join(notes_on(searches)))}</p>",
        style=_asset("page.css"),
        script=_asset("tree_view.js") + _asset("page.js"),
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )


def _asset(name: str) -> str:
    return files("cpcompare.tracing").joinpath(name).read_text(encoding="utf-8")


def _key(kind: Kind, text: str) -> str:
    return f"<li>{element('svg', glyph(kind), viewBox='-24 -24 48 48')}{text}</li>"


def _search(words: Words, texts: _Pool[str], shapes: _Pool[Shape]) -> dict[str, Any]:
    recording, layout = words.recording, lay_out(words)
    nodes, end = recording.nodes, len(recording.steps) - 1
    index = {node: k for k, node in enumerate(nodes)}
    changes, objections = _frames(words.scene, nodes[0], shapes)
    places = [layout.places[node] for node in nodes]
    queued = recording.order is not Order.DEPTH_FIRST
    turns = _turns(nodes, recording.order, end) if queued else {}
    entries = (words.entry(node) if node.number else "" for node in nodes)
    return {
        "title": recording.title,
        "stopped": words.stopped(),
        "exhausted": recording.exhausted,
        "queued": queued,
        "waiting": _WAITING[recording.order],
        "scene": words.scene.size or LIST_SIZE,
        "layout": {"top": TOP, "caption": CAPTION, "choice": CHOICE}
        | {name: value for name, value in vars(layout).items() if name != "places"},
        "steps": [
            (index[step.node], texts[words.sentence(step, objections.get(step.node))])
            for step in recording.steps
        ],
        "nodes": {
            "parent": [index[node.parent] if node.parent else -1 for node in nodes],
            "number": [node.number or 0 for node in nodes],
            "kind": [texts[node.kind] for node in nodes],
            "born": [node.born for node in nodes],
            "settled": [_settled(node, end) for node in nodes],
            "taken": [turns.get(node, 0) for node in nodes],
            "entry": [texts[entry] for entry in entries],
            "changes": [changes[node] for node in nodes],
            "label": [texts[place.label] for place in places],
            "caption": [texts[place.caption] for place in places],
            **{side: [getattr(p, side) for p in places] for side in ("x", "left", "right", "half")},
        },
    }


def _settled(node: Node, end: int) -> int:
    return 0 if node.kind is Kind.REJECTED else end if node.settled is None else node.settled


def _turns(nodes: Sequence[Node], order: Order, end: int) -> dict[Node, int]:
    """The step at which each node leaves the queue: past the end, if it is still there."""
    waiting = [node for node in nodes if node.kind is Kind.LIVE and node.taken is None]
    if order is Order.BEST_FIRST:
        waiting.sort(key=lambda node: (node.bound or 0, -node.depth))
    taken = {node: node.taken for node in nodes if node.taken is not None}
    return taken | {node: end + k for k, node in enumerate(waiting, 1)}


def _frames(
    scene: Scene, root: Node, pool: _Pool[Shape]
) -> tuple[dict[Node, list[int]], dict[Node, str]]:
    """The shapes in which each node's scene differs from its parent's, and the objections."""

    def numbered(shapes: Iterable[Shape]) -> set[int]:
        return set(map(pool.__getitem__, shapes))

    backdrop = numbered(scene.backdrop() if scene.size else ())
    changes: dict[Node, list[int]] = {}
    objections: dict[Node, str] = {}
    frames: list[set[int]] = [set()]  # of the nodes on the path, after one for the root's parent
    path: Path = {}
    for node in root.descendants():
        del frames[node.depth + 1 :]
        while len(path) > max(node.depth - 1, 0):
            path.popitem()
        if node.number:
            if node.parent:
                path[node.variable] = node.value
            frames.append(numbered(_state(scene, path, node)))
            changes[node] = sorted(frames[-1] ^ frames[-2] ^ (set() if node.parent else backdrop))
            continue
        changes[node] = []
        alone = scene.size and node.count == 1
        if alone and (objection := scene.objection(path, node.variable, node.value)):
            objections[node] = objection[0]
            changes[node] = sorted(numbered(objection[1]) - frames[-1] - backdrop)
    return changes, objections


def _state(scene: Scene, path: Path, node: Node) -> Iterator[Shape]:
    domains = node.domains() if node.domains else None
    if scene.size is None:
        yield from listing(scene, path, domains)
    else:
        yield from scene.state(path)
        yield from scene.remaining(path, domains) if domains else ()
