"""The formats of a document, by name and by file extension."""

import sys

from cpcompare.core.errors import unknown
from cpcompare.reporting.document import Document

EXTENSIONS = {
    ".txt": "table",
    ".md": "markdown",
    ".tex": "latex",
    ".csv": "csv",
    ".json": "json",
    ".html": "html",
    ".htm": "html",
}
FORMATS = tuple(dict.fromkeys(EXTENSIONS.values()))


def render(document: Document, format: str, printed: bool = False) -> str:
    """Write a document in one format. A `table` that is `printed` to a terminal has colours."""
    from cpcompare.reporting import json_form, latex, markdown, spreadsheet, terminal

    if format in document.own_formats:
        return document.own_formats[format]()
    match format:
        case "table":
            return terminal.as_text(document.blocks(), printed and terminal.wants_color(sys.stdout))
        case "markdown":
            return markdown.as_markdown(document.blocks())
        case "latex":
            return latex.as_latex(document.blocks())
        case "csv":
            return spreadsheet.as_csv(document.columns, document.rows())
        case "json":
            return json_form.as_json(document.data())
        case "html":
            from cpcompare.reporting import html

            return html.as_page(document)
    raise unknown("format", format, dict.fromkeys([*FORMATS, *document.own_formats]))


def for_a_file(content: str | bytes, format: str) -> str | bytes:
    """Mark a CSV as UTF-8 on Windows, or Excel takes it for its own code page."""
    if format == "csv" and sys.platform == "win32" and not content.isascii():
        return f"\ufeff{content!s}"
    return content
