"""Blocks as Markdown or LaTeX, to paste into a document. Users' text stays text."""

import html
import re
from collections.abc import Callable, Iterable

from tabulate import tabulate

from cpcompare.core.wording import printable
from cpcompare.reporting.document import Block, Conclusion, Drawing, Facts, Heading, Note, Table

_LATEX = {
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


def as_markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(_markdown, blocks)) + "\n"


def as_latex(blocks: Iterable[Block]) -> str:
    """A fragment that needs no package."""
    return "\n\n".join(map(_latex, blocks)) + "\n"


def _markdown(block: Block) -> str:
    match block:
        case Heading(text):
            return f"**{_markdown_text(text)}**"
        case Table():
            caption = f"{_markdown_text(block.caption)}:\n\n" if block.caption else ""
            return caption + _grid(block, _markdown_text, "pipe")
        case Drawing(text):
            return "\n".join(f"    {line}" for line in printable(text).splitlines())
        case Conclusion(verdict, text):
            return f"**{verdict.upper()}**: {_markdown_text(text)}"
        case Note(text):
            return _markdown_text(text)
        case Facts(items, caption):
            lines = (f"- {_markdown_text(f'{name}: {text}')}" for name, text in items.items())
            return f"{_markdown_text(caption)}:\n\n" + "\n".join(lines)


def _markdown_text(text: str) -> str:
    one_line = printable(text).replace("\n", " ")
    return re.sub(r"[\\`*_\[\]|#~$]", r"\\\g<0>", html.escape(one_line, quote=False))


def _latex(block: Block) -> str:
    match block:
        case Heading(text):
            return rf"\noindent\textbf{{{_latex_text(text)}}}"
        case Table():
            caption = rf"\noindent {_latex_text(block.caption)}:" + "\n\n" if block.caption else ""
            return caption + _grid(block, _latex_text, "latex_raw")
        case Drawing(text):
            lines = (_latex_text(line).replace(" ", "~") for line in text.splitlines())
            return r"\noindent\texttt{" + "\\\\\n".join(line or "~" for line in lines) + "}"
        case Conclusion(verdict, text):
            return rf"\noindent\textbf{{{verdict.upper()}}}: {_latex_text(text)}"
        case Note(text):
            return rf"\noindent {_latex_text(text)}"
        case Facts(items, caption):
            lines = (_latex_text(f"{name}: {text}") for name, text in items.items())
            return rf"\noindent {_latex_text(caption)}:" + "".join(
                f"\\\\\n{line}" for line in lines
            )


def _latex_text(text: str) -> str:
    return printable(text).translate(str.maketrans(_LATEX))


def _grid(table: Table, escape: Callable[[str], str], style: str) -> str:
    rows = [list(map(escape, row)) for row in table.rows]
    headers = list(map(escape, table.columns))
    alignments = table.alignments if rows else None
    return tabulate(rows, headers, style, disable_numparse=True, colalign=alignments)
