"""Edges as Python prints them, such as `(0, 1) (0, 2) {'weight': 3}`. Nothing is evaluated."""

import re

# A dict that is whole, or one that is cut short. A set is neither.
_DATA = re.compile(r"""(,? |[\t,;|])\{ *(?:[}'"]|\w+ ?[:=]|$)""")
_TUPLE = re.compile(r"(?:^|[\s,;|])(?:frozenset\(|\([^,]{1,200},)")
_BRACKET = re.compile(r"([()\[\]])")


def cut_data(text: str) -> tuple[str, str, str]:
    """Split a line into its vertices, the separator after them, and the dict of data if any."""
    found = _DATA.search(text) if "{" in text else None
    if not found or text.count('"', 0, found.start()) % 2:
        return text, "", ""
    return text[: found.start()].strip(), found[1], text[found.end(1) :]


def has_tuple(text: str) -> bool:
    return "(" in text and bool(_TUPLE.search(text))


def depth(text: str) -> int:
    """How many more brackets a text opens than it closes."""
    return text.count("(") + text.count("[") - text.count(")") - text.count("]")


def split_vertices(text: str, separator: str = "") -> tuple[str, ...]:
    """Split a line, but not inside brackets. Without a separator, the likeliest is taken."""
    pieces, outside, level = _BRACKET.split(text), [], 0
    for i, piece in enumerate(pieces):
        level += depth(piece)
        if level == 0:
            outside.append(i)
    free = "".join(pieces[i] for i in outside)
    separator = separator or next((mark for mark in "\t;|," if mark in free), " ")
    for i in outside:
        pieces[i] = pieces[i].replace(separator, "\n")
    cells = (cell.strip() for cell in "".join(pieces).split("\n"))
    return tuple(_spelt(cell) for cell in cells if cell)


def _spelt(cell: str) -> str:
    """Write `(1,2)` as Python does, so that it is the same vertex as `(1, 2)`."""
    if re.fullmatch(r"\([-\d.,() ]*\)", cell):
        return re.sub(r",(?!\))", ", ", cell.replace(" ", ""))
    return cell
