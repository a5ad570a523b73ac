"""The syntax of TSPLIB files: `KEY : value` lines, then sections of numbers."""

import re
from dataclasses import dataclass

from cpcompare.readers.decimals import quote
from cpcompare.readers.sheet import Row, Sheet

_SECTION = re.compile(r"([A-Z_]+_SECTION|FIXED_EDGES)\b[\s:,;]*(.*)", re.IGNORECASE)
_KEY = re.compile(
    r"(NAME|TYPE|COMMENT|DIMENSION|CAPACITY|[A-Z_]+_(?:TYPE|FORMAT))"
    r"(?:\s*[:=,;][\s:=,;]*|\s+(?=\S+$))(.*)",
    re.IGNORECASE,
)
_SIGN = re.compile(r"\s*([A-Z_]+_SECTION|EDGE_(WEIGHT|DATA)_[A-Z]+|DIMENSION\s*:)", re.IGNORECASE)
_OTHER_TYPES = {
    "TOUR": "a tour, which is an answer and not an instance",
    "HCP": "a graph without distances (TYPE: HCP), for the hamiltonian or coloring problem",
    "TSP": "a tour instance (TYPE: TSP), for the tsp problem",
    "ATSP": "a tour instance (TYPE: ATSP), for the tsp problem",
    "CVRP": "a vehicle routing instance (TYPE: CVRP), which is another problem",
    "SOP": "a sequential ordering instance (TYPE: SOP), which is another problem",
}


@dataclass(frozen=True)
class Tsplib:
    title: str
    keys: dict[str, tuple[int, str]]  # line and value
    sections: dict[str, tuple[int, list[Row]]]  # line and rows

    def word(self, key: str) -> str:
        """The first word of the key's value, in capitals; empty if the file has none."""
        return "".join(self.keys.get(key, (0, ""))[1].upper().split()[:1])


def is_tsplib(sheet: Sheet) -> bool:
    return any(_SIGN.match(text) for _, text in sheet.lines[:200])


def read_tsplib(sheet: Sheet, types: tuple[str, ...], limit: int) -> tuple[Tsplib, int]:
    """Parse a file of one of these types; return it and its dimension."""
    sheet.decimal_mark = "."
    file = _parse(sheet, limit)
    kind = file.word("TYPE") or ("TOUR" if "TOUR_SECTION" in file.sections else types[0])
    if kind not in types:
        what = _OTHER_TYPES.get(kind, f"of TYPE {quote(kind)}, not {' or '.join(types)}")
        raise sheet.error(file.keys.get("TYPE", (None,))[0], f"this file is {what}")
    for name in ("FIXED_EDGES_SECTION", "FIXED_EDGES"):
        line, rows = file.sections.get(name, (0, []))
        if any(cell != "-1" for row in rows for cell in row.cells):
            raise sheet.error(
                line, f"fixed edges are not supported: remove {name} to solve without them"
            )
    if "DIMENSION" not in file.keys:
        raise sheet.error(None, "the DIMENSION line is missing")
    n = sheet.whole(*file.keys["DIMENSION"], "DIMENSION")
    if n == 0:
        raise sheet.error(file.keys["DIMENSION"][0], "DIMENSION must be at least 1")
    return file, n


def section(sheet: Sheet, file: Tsplib, name: str) -> list[Row]:
    if name not in file.sections:
        raise sheet.error(sheet.lines[-1][0], f"there is no {name}: is the file cut short?")
    return file.sections[name][1]


def _parse(sheet: Sheet, limit: int) -> Tsplib:
    keys: dict[str, tuple[int, str]] = {}
    sections: dict[str, tuple[int, list[Row]]] = {}
    rows: list[Row] | None = None
    ended = False
    for line, raw in sheet.lines:
        text = raw.strip().strip(",;")
        if not text or text.upper() == "EOF":
            ended = ended or bool(text)
            continue
        if ended:
            raise sheet.error(line, f"{quote(text)} comes after EOF: a file holds one instance")
        if text[0].isalpha() and (match := _SECTION.fullmatch(text)):
            name, text, rows = match[1].upper(), match[2], []
            if sections.setdefault(name, (line, rows))[0] != line:
                raise sheet.error(line, f"a second {name}: a file holds one instance")
        elif text[0].isalpha() and (match := _KEY.fullmatch(text)):
            name, text, rows = match[1].upper(), "", None
            if name in ("NAME", "COMMENT"):
                keys[name] = line, match[2]
            elif keys.setdefault(name, (line, match[2]))[1] != match[2]:
                raise sheet.error(line, f"{name} was given another value on line {keys[name][0]}")
            if name == "DIMENSION":
                sheet.whole(line, match[2], name, limit)
        if text and rows is not None:
            rows.append(Row(line, text, tuple(text.replace(",", " ").replace(";", " ").split())))
        elif text and text[0] in "0123456789-" and "DIMENSION" in keys:
            raise sheet.error(line, f"{quote(text)} is outside any section")
    if not ended and rows and rows[-1].cells[-1:] != ("-1",) and sheet.source.text[-1].isdigit():
        sheet.warn(rows[-1].line, "the file stops without EOF or a line end: is it cut short?")
    return Tsplib(keys.get("NAME", (0, ""))[1] or sheet.source.title, keys, sections)
