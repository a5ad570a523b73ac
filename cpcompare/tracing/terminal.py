"""Trees as indented text."""

import sys
import textwrap
from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import TypeVar
from unicodedata import combining, east_asian_width

from cpcompare.reporting.shapes import one_line
from cpcompare.tracing.legend import LOOKS, STATES, kinds_in
from cpcompare.tracing.recording import Node
from cpcompare.tracing.words import Words

_Item = TypeVar("_Item")

_MOST_INDENTS = 24
_ASCII = {"│": "|", "├": "+", "└": "`", "─": "-", "≤": "<=", "≥": ">=", "…": "..."} | {
    look.symbol: look.ascii for look in LOOKS.values()
}


def encodable(text: str) -> str:
    """The text as standard output can show it: all in ASCII, if it lacks one of our symbols."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    try:
        "".join(_ASCII).encode(encoding)
    except UnicodeEncodeError:
        text = text.translate(str.maketrans(_ASCII))
    return text.encode(encoding, "backslashreplace").decode(encoding)


def outline(
    root: _Item, children: Callable[[_Item], Sequence[_Item]], text: Callable[[_Item], str]
) -> Iterator[str]:
    """Any tree, a line for each item. Very deep levels give their depth in place of more indent."""
    pending = [(root, 0, "", "")]
    while pending:
        item, depth, indent, branch = pending.pop()
        too_deep = depth > _MOST_INDENTS
        yield f"{indent}{f'(level {depth}) ' if too_deep else branch}{text(item)}"
        if branch and not too_deep:
            indent += "│ " if branch == "├─" else "  "
        below = enumerate(reversed(children(item)))
        pending.extend((child, depth + 1, indent, "├─" if k else "└─") for k, child in below)


def side_by_side(columns: Sequence[Sequence[str]], gap: str = "    ") -> Iterator[str]:
    shown = [[encodable(cell) for cell in column] for column in columns]
    widths = [max(map(_width, column)) for column in shown]
    for row in zip_longest(*shown, fillvalue=""):
        cells = zip(row, widths, strict=True)
        yield gap.join(cell + " " * (width - _width(cell)) for cell, width in cells).rstrip()


def _width(text: str) -> int:
    return sum(0 if combining(c) else 1 + (east_asian_width(c) in "WF") for c in text)


def render(title: str, searches: Sequence[Words]) -> str:
    looks = [LOOKS[kind] for kind in kinds_in(words.recording for words in searches)]
    lines = [
        one_line(title),
        "",
        *side_by_side([_column(words) for words in searches]),
        "",
        *(f"{words.recording.solver}: {words.summary()}" for words in searches),
        *(f"{w.recording.solver}: {w.stopped()}" for w in searches if w.stopped()),
        *(line for words in searches for line in words.dive()),
        "",
        *(f"{look.symbol} {look.name}: {look.meaning}" for look in looks),
        *textwrap.wrap(" ".join(STATES), 90),
    ]
    return "\n".join(lines) + "\n"


def _column(words: Words) -> list[str]:
    def text(node: Node) -> str:
        parts = (f"{LOOKS[node.kind].symbol} {node.number or ''}".strip(), words.assignment(node))
        return "  ".join((*parts, words.fate(node))).rstrip()

    root = words.recording.nodes[0]
    return [words.recording.title, *outline(root, lambda node: node.children, text)]
