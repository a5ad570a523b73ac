"""The syntax of TSPLIB files: `KEY : value` lines, then sections of numbers."""

import re

from cpcompare.readers.sheet import Cell, Row, Sheet, quote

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


def is_tsplib(sheet: Sheet) -> bool:
    return any(_SIGN.match(text) for _, text in sheet.lines[:200])


class Tsplib:
    """A file of one of these `types`, whose dimension `n` is at most `limit`."""

    def __init__(self, sheet: Sheet, types: tuple[str, ...], limit: int) -> None:
        sheet.decimal_mark = "."
        self.sheet = sheet
        self.keys: dict[str, Cell] = {}
        self.sections: dict[str, tuple[int, list[Row]]] = {}  # line and rows
        self._parse(limit)
        sheet.title = self.keys.get("NAME", (0, ""))[1] or sheet.title
        kind = self.word("TYPE") or ("TOUR" if "TOUR_SECTION" in self.sections else types[0])
        if kind not in types:
            what = _OTHER_TYPES.get(kind, f"of TYPE {quote(kind)}, not {' or '.join(types)}")
            raise sheet.error(self.keys.get("TYPE", (None,))[0], f"this file is {what}")
        for name in ("FIXED_EDGES_SECTION", "FIXED_EDGES"):
            line, rows = self.sections.get(name, (0, []))
            if any(cell != "-1" for row in rows for cell in row.cells):
                advice = f"remove {name} to solve without them"
                raise sheet.error(line, f"fixed edges are not supported: {advice}")
        self.n = sheet.whole(self.line("DIMENSION"), self.keys["DIMENSION"][1], "DIMENSION")
        if self.n == 0:
            raise sheet.error(self.line("DIMENSION"), "DIMENSION must be at least 1")

    def word(self, key: str) -> str:
        """The first word of the key's value, in capitals; empty if the file has none."""
        return "".join(self.keys.get(key, (0, ""))[1].upper().split()[:1])

    def line(self, key: str) -> int:
        """The line of a key that the file must have."""
        if key not in self.keys:
            raise self.sheet.error(None, f"the {key} line is missing")
        return self.keys[key][0]

    def section(self, name: str) -> list[Row]:
        if name not in self.sections:
            last = self.sheet.lines[-1][0]
            raise self.sheet.error(last, f"there is no {name}: is the file cut short?")
        return self.sections[name][1]

    def _parse(self, limit: int) -> None:
        sheet, keys = self.sheet, self.keys
        rows: list[Row] | None = None
        ended = False
        for line, raw in sheet.lines:
            text = raw.strip().strip(",; \t")
            if not text or text.upper() == "EOF":
                ended = ended or bool(text)
                continue
            if ended:
                raise sheet.error(line, f"{quote(text)} comes after EOF: a file holds one instance")
            if text[0].isalpha() and (match := _SECTION.fullmatch(text)):
                name, text, rows = match[1].upper(), match[2], []
                if self.sections.setdefault(name, (line, rows))[0] != line:
                    raise sheet.error(line, f"a second {name}: a file holds one instance")
            elif text[0].isalpha() and (match := _KEY.fullmatch(text)):
                name, text, rows = match[1].upper(), "", None
                first_line, value = keys.setdefault(name, (line, match[2]))
                if name in ("NAME", "COMMENT"):
                    keys[name] = line, match[2]
                elif value != match[2]:
                    raise sheet.error(line, f"{name} was given another value on line {first_line}")
                if name == "DIMENSION":
                    sheet.whole(line, match[2], name, limit)
            if text and rows is not None:
                cells = text.replace(",", " ").replace(";", " ").split()
                rows.append(Row(line, text, tuple(cells)))
            elif text and text[0] in "0123456789-" and "DIMENSION" in keys:
                raise sheet.error(line, f"{quote(text)} is outside any section")
        cut = not ended and sheet.source.text[-1:].isdigit()
        if cut and rows and rows[-1].cells[-1:] != ("-1",):
            sheet.warn(rows[-1].line, "the file stops without EOF or a line end: is it cut short?")
