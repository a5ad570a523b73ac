"""Radio link frequency assignment: three files, each with its number of lines on top.

varNAME   link domain
domNAME   domain size frequency...
ctrNAME   link link > k, or = k: the distance between the two links' frequencies
"""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from cpcompare.problems.csp.draft import Draft, NetworkSheet, Op, faults_in
from cpcompare.problems.csp.notation import integer, integer_domain
from cpcompare.readers.sheet import Sheet, quote
from cpcompare.readers.source import open_source

_KINDS = {  # what a file's lines are, their form, and that in words
    "var": ("variables", r"[0-9]+ [0-9]+", "a variable and its domain, as in '0 1'"),
    "dom": ("domains", r"[0-9]+ [0-9]+( [0-9]+)++", "a domain, its size and its values"),
    "ctr": ("constraints", r"[0-9]+ [0-9]+ [=>] [0-9]+", "a constraint such as '0 1 > 56'"),
}
_OPERATORS = {"=": "eq", ">": "gt"}


def is_rlfap(sheet: NetworkSheet) -> bool:
    """The name says which of the three files it is, and numbers come first."""
    return _kind(sheet) in _KINDS and any(
        text.lstrip()[:1].isdigit() for _, text in sheet.lines[:1]
    )


def is_companion(path: str) -> bool:
    """Whether it is the dom or ctr file of a var file nearby."""
    named = Path(path).name.lower().startswith(("dom", "ctr"))
    return named and any(map(os.path.isfile, _places(Path(path), "var")))


def read_rlfap(sheet: NetworkSheet) -> None:
    if _kind(sheet) != "var":
        name = Path(sheet.source.name).name
        example = _renamed(name, "var") if _kind(sheet) in _KINDS else "var1.txt"
        raise ValueError(
            f"give RLFAP's var file, such as {example}: the dom and ctr files are found by its name"
        )
    draft = sheet.draft
    variables = list(_records(sheet, "var"))
    domains = _domains(_sibling(sheet, "dom"), draft)
    for draft.line, (link, domain) in variables:
        if integer(domain) not in domains:
            raise ValueError(f"there is no domain {domain} in the dom file")
        draft.declare(f"f{integer(link)}", domains[integer(domain)])
    constraints = _sibling(sheet, "ctr")
    with faults_in(constraints, draft):
        for draft.line, (a, b, operator, gap) in _records(constraints, "ctr"):
            distance = Op("dist", *(draft.variable(f"f{integer(link)}") for link in (a, b)))
            draft.post([Op(_OPERATORS[operator], distance, integer(gap))])


def _domains(sheet: Sheet, draft: Draft) -> dict[int, Sequence[int]]:
    domains: dict[int, Sequence[int]] = {}
    with faults_in(sheet, draft):
        for draft.line, (number, size, *values) in _records(sheet, "dom"):
            if integer(number) in domains:
                raise ValueError(f"domain {number} is declared twice")
            if integer(size) != len(values):
                raise ValueError(f"domain {number} promises {size} values, but has {len(values):,}")
            domains[integer(number)] = integer_domain(values, draft)
    return domains


def _records(sheet: Sheet, kind: str) -> Iterator[tuple[int, list[str]]]:
    """The words of each line below the count."""
    what, form, expected = _KINDS[kind]
    (first, count), *lines = sheet.require(sheet.lines, f"number of {what}")
    if count.split()[1:]:
        layout = "CELAR's original files, which lack it, are not read"
        raise sheet.error(first, f"the number of {what} must stand alone on top: {layout}")
    sheet.expect_count((first, count.strip()), len(lines), what)
    for line, text in lines:
        if not re.fullmatch(form, " ".join(words := text.split())):
            raise sheet.error(line, f"expected {expected}, not {quote(text.strip())}")
        yield line, words


def _kind(sheet: Sheet) -> str:
    return Path(sheet.source.name).name[:3].lower()


def _renamed(name: str, kind: str) -> str:
    """Replace the first three letters, each in the case that it had."""
    letters = zip(kind, name, strict=False)
    return "".join(new.upper() if old.isupper() else new for new, old in letters) + name[3:]


def _places(path: Path, kind: str) -> list[Path]:
    """Where a file's fellow may be: beside it, or in a folder beside the folder of its kind."""
    name, folder = _renamed(path.name, kind), Path(os.path.abspath(path)).parent
    places = [path.with_name(name)]
    if folder.name.lower() == path.name[:3].lower():
        places.append(folder.with_name(_renamed(folder.name, kind)) / name)
    return places


def _sibling(sheet: Sheet, kind: str) -> Sheet:
    """The dom or ctr file of a var file."""
    for place in (places := _places(Path(sheet.source.name), kind)):
        if os.path.exists(place):
            return Sheet(open_source(str(place)))
    looked = " or ".join(map(str, places))
    raise sheet.error(None, f"an RLFAP var file needs its {kind} file, but there is no {looked}")
