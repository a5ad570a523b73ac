"""A report as one page that needs no script and no other file."""

import html
import keyword
import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib.resources import files
from string import Template

from cpcompare.comparing.document import Block, Conclusion, Drawing, Heading, blocks, groups
from cpcompare.comparing.illustration import illustrated, picture
from cpcompare.comparing.results import Listing, Report, Status, Verdict
from cpcompare.comparing.tables import Table
from cpcompare.core.problem import Mode
from cpcompare.core.wording import command_line, printable
from cpcompare.reporting.markup import as_html

_MOST_COLUMNS = 9  # beside the first: what a printed page holds
_STATES = {str(one) for one in (*Status, *Verdict)}
_MACHINE = {
    "cpu": "Processor",
    "cores": "Cores",
    "system": "System",
    "python": "Python",
    "packages": "Packages",
    "date": "Date",
}
_TOKENS = re.compile(
    r"(?P<comment>#.*)"
    r"|(?P<string>\"\"\"[\s\S]*?\"\"\"|'''[\s\S]*?'''|\"(?:\\.|[^\"\\\n])*\"|'(?:\\.|[^'\\\n])*')"
    r"|(?P<defined>(?<=\bdef )\w+|(?<=\bclass )\w+)"
    rf"|(?P<keyword>\b(?:{'|'.join(keyword.kwlist)})\b)"
    r"|\w+|[\s\S]"
)


def as_page(report: Report, stats: bool = False) -> str:
    sections = {
        "Plots": _plots(report),
        "Solution": _solutions(report),
        "Run it again": _rerun(report),
        "Machine": _machine(report.environment),
        "Source": _sources(report),
    }
    return _page(list(blocks(report, stats)), report.verdict, sections)


def as_short_page(
    body: Iterable[Block], verdict: Verdict | None, environment: Mapping[str, object]
) -> str:
    """A result that is no comparison, with the machine that it came from."""
    return _page(list(body), verdict, {"Machine": _machine(environment)})


def _page(body: list[Block], verdict: Verdict | None, more: Mapping[str, Iterable[str]]) -> str:
    title, banner = "No comparison", ""
    if body and isinstance(first := body[0], Heading):
        title, body = first.text, body[1:]
    if verdict:
        reasons = "".join(f"<p>{_text(one)}</p>" for one in _reasons(body, verdict))
        word = f"<b>{verdict.upper()}</b>"
        banner = f'<div id="verdict" class="{verdict}">{word}<div>{reasons}</div></div>'
    conclusions = [block for block in body if isinstance(block, Conclusion)]
    if [one.verdict for one in conclusions] == [verdict]:  # the banner says it all
        body.remove(conclusions[0])
    sections = {"Results": map(_block, body), **more}
    return Template(_asset("page.html")).substitute(
        title=_text(title),
        style=_asset("page.css"),
        banner=banner,
        sections="".join(_section(name, parts) for name, parts in sections.items()),
    )


def _reasons(body: Iterable[Block], verdict: Verdict) -> Iterator[str]:
    """The conclusions that decided the verdict, each after the heading that it stands under."""
    heading = ""
    for block in body:
        if isinstance(block, Heading):
            heading = f"{block.text}: "
        elif isinstance(block, Conclusion) and block.verdict is verdict:
            yield heading + block.text


def _asset(name: str) -> str:
    return files("cpcompare.reporting").joinpath(name).read_text(encoding="utf-8")


def _text(value: object) -> str:
    return html.escape(printable(str(value)))


def _section(name: str, parts: Iterable[str]) -> str:
    content = "\n".join(parts)
    anchor = name.split()[0].lower()
    return f'<section id="{anchor}">\n<h2>{name}</h2>\n{content}\n</section>\n' if content else ""


def _block(block: Block) -> str:
    return "\n".join(_tables(block)) if isinstance(block, Table) else as_html([block])


def _tables(table: Table) -> Iterator[str]:
    """Split a table that is too wide to print, repeating its first column."""
    first, *others = table.columns.items()
    parts = -(-len(others) // _MOST_COLUMNS) or 1
    width = -(-len(others) // parts)
    for index in range(parts):
        part = Table(dict([first, *others[index * width : (index + 1) * width]]))
        caption = f"<caption>{_text(table.caption)}</caption>" if table.caption else ""
        head = _row(list(part.columns), part.alignments, len(part.columns))
        rows = "\n".join(_row(row, part.alignments, 1) for row in part.rows)
        yield (
            f'<div class="scroll" tabindex="0"><table>{caption}\n'
            f"<thead>{head}</thead>\n<tbody>{rows}</tbody></table></div>"
        )


def _row(cells: Sequence[str], alignments: Sequence[str], headers: int) -> str:
    parts = []
    for index, (cell, side) in enumerate(zip(cells, alignments, strict=True)):
        tag = "th" if index < headers else "td"
        state = f" {cell}" if tag == "td" and cell in _STATES else ""
        parts.append(f'<{tag} class="{side}{state}">{_text(cell)}</{tag}>')
    return f"<tr>{''.join(parts)}</tr>"


def _plots(report: Report) -> Iterator[str]:
    """Each panel is an image of its own, so that they stack on a narrow screen."""
    from cpcompare.comparing import plots

    for panel in plots.panels(report):
        data = b64encode(plots.draw([panel], "svg")).decode()
        names = [f"{key.name} {key.remark}".strip() for key in panel.rows or panel.keys]
        description = _text(f"{panel.title}: {'; '.join(names)}")
        yield f'<img alt="{description}" src="data:image/svg+xml;base64,{data}">'


def _solutions(report: Report) -> Iterator[str]:
    for one in filter(None, map(illustrated, groups(report))):
        what = "The best solution found" if one.mode is Mode.BEST else "A solution"
        caption = f"{what}{f' for {one.title}' if one.title else ''}. It passed the checker."
        drawing = picture(one, report.settings.seed) or as_html([Drawing(one.drawing or "")])
        yield f"<figure>{drawing}<figcaption>{_text(caption)}</figcaption></figure>"


def _rerun(report: Report) -> Iterator[str]:
    if report.command:
        yield f'<pre class="command">{_text(command_line(report.command))}</pre>'
    settings = report.settings
    passes = f"{settings.repeat:,}" if settings.repeat else "more for shorter runs"
    yield _facts(
        {
            "Limits": f"{settings.timeout:,g} s and {settings.memory:,g} MB for each run",
            "Timed passes": f"{passes}; a time is their median",
            "Seed": settings.seed,
            "Threads": settings.threads,
        }
    )


def _machine(environment: Mapping[str, object]) -> Iterator[str]:
    facts = {name: environment[key] for key, name in _MACHINE.items() if environment.get(key)}
    if isinstance(packages := facts.get("Packages"), dict):
        facts["Packages"] = ", ".join(f"{name} {version}" for name, version in packages.items())
    if facts:
        yield _facts(facts)


def _facts(facts: Mapping[str, object]) -> str:
    pairs = "".join(f"<dt>{name}</dt><dd>{_text(value)}</dd>" for name, value in facts.items())
    return f"<dl>{pairs}</dl>"


def _sources(report: Report) -> Iterator[str]:
    if not report.sources:
        yield "<p>This report was saved without its solvers' source.</p>"
        return
    yield (
        "<p>As it was when the run began. Of the files that come with cpcompare, these are the"
        " parts that the solvers use; an import that is not listed is in the same package.</p>"
    )
    links: dict[str, list[str]] = {}
    for index, listing in enumerate(report.sources):
        for solver in listing.solvers:
            link = f'<a href="#source-{index}">{_text(listing.file)}</a>'
            links.setdefault(solver, []).append(link)
    rows = (f"<dt>{_text(name)}</dt><dd>{', '.join(found)}</dd>" for name, found in links.items())
    yield f"<dl>{''.join(rows)}</dl>"
    for index, listing in enumerate(report.sources):
        users = _text(", ".join(listing.solvers))
        yield f'<h3 id="source-{index}">{_text(listing.file)} <small>{users}</small></h3>'
        yield f'<pre class="code">{_highlighted(listing)}</pre>'


def _highlighted(listing: Listing) -> str:
    def token(found: re.Match[str]) -> str:
        text = html.escape(found[0], quote=False)
        return f'<span class="{found.lastgroup}">{text}</span>' if found.lastgroup else text

    return _TOKENS.sub(token, printable(listing.text.expandtabs(4)))
