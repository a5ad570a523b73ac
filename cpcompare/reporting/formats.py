"""The formats of a report, by name and by file extension."""

from collections.abc import Mapping
from pathlib import Path

from cpcompare.comparing.results import Report
from cpcompare.core.errors import InputError, unknown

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


def format_of(path: str, fallback: str | None, extensions: Mapping[str, str] = EXTENSIONS) -> str:
    """The format that a file's extension names, or else the fallback."""
    if found := extensions.get(Path(path).suffix.lower(), fallback):
        return found
    raise InputError(f"cannot tell the format of {path}: end it in {', '.join(extensions)}")


def render(report: Report, format: str, stats: bool = False, color: bool = False) -> str:
    from cpcompare.comparing import document as layout
    from cpcompare.reporting import json_form as saved
    from cpcompare.reporting import markup as documents
    from cpcompare.reporting import spreadsheet, terminal

    blocks = layout.blocks(report, stats)
    match format:
        case "table":
            return terminal.as_text(blocks, color)
        case "markdown":
            return documents.as_markdown(blocks)
        case "latex":
            return documents.as_latex(blocks)
        case "csv":
            return spreadsheet.report_csv(report)
        case "json":
            return saved.as_json(saved.to_dict(report))
        case "html":
            from cpcompare.reporting.page import as_page

            return as_page(report, stats)
    raise unknown("format", format, FORMATS)
