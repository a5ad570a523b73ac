"""Blocks as a LaTeX fragment that fits the page of an `article`. Users' text stays text."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from cpcompare.core.wording import printable, shortened
from cpcompare.reporting.document import Block, Conclusion, Drawing, Facts, Heading, Note, Table
from cpcompare.reporting.markdown import grid

_ESCAPES = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",  # after the \\ that ends a row, a bracket or a star would be its argument
    "*": "{*}",
    "±": r"$\pm$",
    "µ": r"$\mu$",
    "\n": " ",
} | {character: "\\" + character for character in "&%$#_{}"}
_NEEDS = r"""% This text has letters beyond ASCII, and pdflatex knows only some. If it refuses one,
% compile with xelatex or lualatex, and choose in the preamble a font that has them, such as:
%   \usepackage{fontspec} \setmainfont{DejaVu Serif} \setmonofont{DejaVu Sans Mono}
"""

# The text of an article is 345 pt wide. Tables are set in 8 pt, with 3 pt on each side of a cell.
_PAGE_POINTS, _PADDING_POINTS = 345, 6
_NARROW, _USUAL = " .,:()-fijlrst", "0123456789abcdeghknopquvxyz"  # other letters are wide
_MOST_ROWS = 50  # a table cannot break across pages
_LONGEST_CELL = 36
_DRAWING_SIZES = {65: "", 80: r"\footnotesize"}  # by the characters that fit a line; then \tiny


def as_latex(blocks: Iterable[Block]) -> str:
    """A fragment that needs no package, or else begins with a comment on what it needs."""
    text = "\n\n".join(map(_block, blocks)) + "\n"
    return ("" if text.isascii() else _NEEDS) + text


def _block(block: Block) -> str:
    match block:
        case Heading(text):
            return _paragraph(rf"\textbf{{{_prose(text)}}}")
        case Table():
            caption = [_paragraph(f"{_prose(block.caption)}:")] if block.caption else []
            return "\n\n".join([*caption, *map(_tabular, _fitting(block))])
        case Drawing(text):
            width = max(map(len, text.splitlines()), default=0)
            size = next((size for fits, size in _DRAWING_SIZES.items() if width <= fits), r"\tiny")
            lines = (_escaped(line).replace(" ", "~") or "~" for line in text.splitlines())
            return _paragraph(size + r"\texttt{" + "\\\\\n".join(lines) + "}")
        case Conclusion(verdict, text):
            return _paragraph(rf"\textbf{{{verdict.upper()}}}: {_prose(text)}")
        case Note(text):
            return _paragraph(_prose(text))
        case Facts(items, caption):
            lines = (_prose(f"{name}: {text}") for name, text in items.items())
            return _paragraph("\\\\\n".join([f"{_prose(caption)}:", *lines]))


def _paragraph(latex: str) -> str:
    return rf"{{\raggedright {latex}\par}}"


def _escaped(text: str) -> str:
    return printable(text).translate(str.maketrans(_ESCAPES))


def _prose(text: str) -> str:
    """Escape text, and let a line break inside a long word, such as a path."""
    pieces = re.sub(r"\S{32}(?=\S)", "\\g<0>\0", printable(text)).split("\0")
    return r"\allowbreak{}".join(map(_escaped, pieces))


def _tabular(table: Table) -> str:
    rows = grid(table, _escaped, "latex_raw")
    return f"{{\\footnotesize\\setlength{{\\tabcolsep}}{{3pt}}\\noindent\n{rows}\\par\\medskip}}"


def _fitting(table: Table) -> Iterator[Table]:
    """Split a table that is too wide or too long for a page."""
    columns = {
        shortened(header, _LONGEST_CELL): [shortened(cell, _LONGEST_CELL) for cell in cells]
        for header, cells in table.columns.items()
    }
    for part in Table(columns).narrowed(_points, _PAGE_POINTS):
        for top in range(0, len(part.rows) or 1, _MOST_ROWS):
            rows = {name: cells[top : top + _MOST_ROWS] for name, cells in part.columns.items()}
            yield replace(part, columns=rows)


def _points(cell: str) -> float:
    """A little more than the width of a cell in Computer Modern."""
    widths = (3.4 if letter in _NARROW else 4.5 if letter in _USUAL else 7.5 for letter in cell)
    return _PADDING_POINTS + sum(widths)
