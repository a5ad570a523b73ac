"""A file as numbered lines and as rows of cells, with the warnings that reading it gave."""

import csv
import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, TypeVar

from cpcompare.core.errors import InputError
from cpcompare.core.values import ReadAs
from cpcompare.readers.decimals import (
    Exact,
    decimal_marks,
    exact,
    is_digits,
    is_number,
    places,
    split_unit,
)
from cpcompare.readers.source import Source

MAX_LINES = 2_500_000
MAX_WARNINGS = 10
MAX_TOTAL = 10**18  # below 2**60, past which CP-SAT refuses a sum or lets it wrap

Cell = tuple[int, str]  # its line and its text
_Part = TypeVar("_Part")

_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\ufeff\u200b\u200e\u200f\u2060]")
_WIDE_SPACE = re.compile(r"[\u00a0\u2009\u202f](?!(?<=\d.)\d{3})")  # but not in 1 234
_PLAIN = (
    dict.fromkeys([*range(9), *range(11, 32), *range(127, 160), 0x2028, 0x2029], " ")
    | {wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}  # full-width forms
    | {0x2212: "-", 0x2013: "-"}
)
# Not comments: a column named #, an item named #1, a spreadsheet's #N/A, #REF! or #####.
_COMMENT = re.compile(r"%|//|#(?![#\d]*[,;]|N/A|[A-Z/0]{3,5}[!?])")
_QUOTED = re.compile(r'(?<![^\n\t,;|])(?:"[^"]*")+|"[^"\n]*"')  # only a whole cell spans lines
_NUMBERS_APART = re.compile(r"(?:^|\t) *[-+.\d]+ +[-+.\d][-+.\d ]*+(?:\t|$)")


class Row(NamedTuple):
    line: int
    text: str
    cells: tuple[str, ...]  # by position, so some may be empty

    @property
    def filled(self) -> tuple[str, ...]:
        return self.cells if all(self.cells) else tuple(filter(None, self.cells))

    @property
    def numeric(self) -> bool:
        return all(map(is_number, self.filled))


def cells_of(rows: Sequence[Row]) -> list[Cell]:
    return [(row.line, cell) for row in rows for cell in row.filled]


def quote(text: str) -> str:
    """Show a piece of a file in a message."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def tidy(text: str) -> str:
    """Undo what editors, terminals and web pages do to text."""
    text = _INVISIBLE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
    text = _WIDE_SPACE.sub(" ", text)
    return unicodedata.normalize("NFC", text.translate(_PLAIN))


def _has_decimal_commas(lines: Sequence[str]) -> bool:
    """Are these lines like `1,5 2,25`, where blanks alone separate the numbers?"""
    rows = [text.split() for text in lines if "," in text]
    words = (word for row in rows for word in row)
    return any(row[1:] for row in rows) and all(
        is_number(word) and word.strip(",") == word for word in words
    )


class Sheet:
    """A file being read. Blank lines and code fences are in neither `lines` nor `comments`."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.title = source.title  # unless the format gives one
        self.format = ""  # its name, once that is settled
        self.forced = False  # whether the user named the format
        self.decimal_mark: str | None = None  # if the format prescribes one
        self._warnings: list[str] = []
        text = tidy(source.text)
        if text.count("\n") > MAX_LINES:
            raise self.error(None, f"the file is longer than the limit of {MAX_LINES:,} lines")
        hint = re.match(r'"?sep=([,;|\t])"?[,; ]*\n', text, re.IGNORECASE)  # meant for Excel
        self._stated_delimiter = hint[1] if hint else None
        self.lines: list[tuple[int, str]] = []
        self.comments: list[tuple[int, str]] = []  # without their marks
        self.commented: list[tuple[int, str]] = []  # the same lines as they stand
        for number, line in enumerate(text.split("\n"), 1):
            bare = line.strip()
            if _COMMENT.match(bare):
                self.comments.append((number, bare.lstrip("#%/ \t")))
                self.commented.append((number, bare))
            elif (bare or "\t\t" in line) and bare[:3] != "```" and not (hint and number == 1):
                self.lines.append((number, line))

    def error(self, line: int | None, message: str) -> InputError:
        return InputError(self.source.at(line, message))

    def warn(self, line: int | None, message: str) -> None:
        self._warnings.append(self.source.at(line, message))

    def read_as(self, held: str) -> ReadAs:
        return ReadAs(self.format, held)

    def row_error(self, row: Row, complaint: str) -> InputError:
        return self.error(row.line, f"{quote(row.text)} {complaint}")

    def warn_of_row(self, row: Row, remark: str) -> None:
        self.warn(row.line, f"{quote(row.text)} {remark}")

    def require(self, part: _Part | None, what: str) -> _Part:
        """Return a part of the file that was looked for, or refuse the file for lacking it."""
        if not part:
            raise self.error(None, f"there is no {what} in this file")
        return part

    @property
    def warnings(self) -> tuple[str, ...]:
        shown = tuple(dict.fromkeys(self._warnings))
        if len(shown) <= MAX_WARNINGS:
            return shown
        more = self.source.at(None, f"{len(shown) - MAX_WARNINGS:,} more warnings")
        return (*shown[:MAX_WARNINGS], more)

    @cached_property
    def delimiter(self) -> str:
        """What separates cells; a line that lacks it is split at blanks."""
        if self._stated_delimiter:
            return self._stated_delimiter
        sample = self.lines[:100] + self.lines[100:][-100:]
        unquoted = _QUOTED.sub("q", "\n".join(text for _, text in sample))
        bare = [text.strip() for text in unquoted.split("\n")]
        votes = {mark: sum(mark in text for text in bare) for mark in "\t;|,"}
        if not any(re.search(r"[^,;|\s] *\t", text) for text in bare):
            del votes["\t"]  # only padding after another delimiter
        if _has_decimal_commas(bare):
            votes[","] = 0
        most = max(votes.values())
        # The comma comes last, since beside another delimiter it is a decimal mark.
        return next((mark for mark, count in votes.items() if 2 * count > most), " ")

    @cached_property
    def rows(self) -> list[Row]:
        """Every row that is neither blank, a comment nor a drawn rule."""
        rest = iter(self.lines)
        rows = (self.split(number, text, rest) for number, text in rest)
        return [row for row in rows if row.text.strip("-=+|:,; \t") and any(row.cells)]

    def split(self, line: int, text: str, rest: Iterator[tuple[int, str]] | None = None) -> Row:
        """Split a line into cells. A quoted cell may go on in the `rest` of the lines."""
        mark = self.delimiter
        if mark == "\t" and _NUMBERS_APART.search(text):
            mark = " "
        if '"' in text:
            cells = self._quoted(line, text, mark, rest or iter([(line, '"')]))
            text = mark.join(cells) if text.count('"') % 2 else text
        elif mark != " " and mark in text:
            cells = [cell.strip() for cell in text.split(mark)]
        else:
            cells = text.split()
        return Row(line, text.strip(), tuple(cells))

    def _quoted(
        self, line: int, text: str, mark: str, rest: Iterator[tuple[int, str]]
    ) -> list[str]:
        def pieces() -> Iterator[str]:
            yield text.strip(" " if mark == "\t" else None)
            yield from (" " + more for _, more in rest)
            raise self.error(line, "a quotation mark is never closed")

        if mark not in text and text.count('"') % 2 == 0:
            mark, text = " ", text.replace("\t", " ")
        try:
            cells = next(csv.reader(pieces(), delimiter=mark, skipinitialspace=True))
        except csv.Error:
            raise self.error(line, "a quoted cell is too long, or never closed") from None
        return [re.sub("[ \t]+", " ", cell).strip() for cell in cells]

    @cached_property
    def _marks(self) -> set[str]:
        """The decimal marks of the numbers that can be read in one way only."""
        cells = (
            split_unit(cell)[0] for row in self.rows for cell in row.cells if not cell.isdigit()
        )
        return {marks for marks in map(decimal_marks, cells) if len(marks) == 1}

    def number(self, line: int | None, text: str, what: str) -> Exact:
        """Read a cell exactly. `what` names it in a message, as in "the weight"."""
        if is_digits(text):
            return int(text)
        marks = decimal_marks(text)
        if not marks:
            if text.isdigit() and text.isascii():
                raise self.error(line, f"{what} is too large: it has {len(text):,} digits")
            cause = f"{quote(text)} is not a number" if text else "is missing"
            raise self.error(line, f"{what} {cause}")
        if len(marks) == 2 and ("," in text or "." in text):
            marks = self._settle(line, text, what)
        return exact(text, marks[0])

    def _settle(self, line: int | None, text: str, what: str) -> str:
        """Find the decimal mark for a number like 1,234 or 1.234."""
        if self.decimal_mark:
            return self.decimal_mark
        if len(self._marks) == 1:
            [mark] = self._marks
            if mark not in text:
                self.warn(None, f"{mark!r} is the decimal mark, so the other separates thousands")
            return mark
        if "," in text or self._marks:
            raise self.error(
                line,
                f"{what} {text} is ambiguous: write {re.sub('[.,]', '', text)}, "
                f"or {text.replace(',', '.')}0 if it is a decimal",
            )
        if self.delimiter == ";" or (line and text.endswith("00")):
            self.warn(None, "points are read as decimal points, not as thousands separators")
        return "."

    def whole(self, line: int | None, text: str, what: str, high: int = 10**20) -> int:
        """Read a count or an index, from 0 to `high`."""
        number = self.number(line, text, what)
        if not isinstance(number, int) or number < 0:
            raise self.error(line, f"{what} {quote(text)} is not a whole number from 0 up")
        if number > high:
            raise self.error(line, f"{what} is {text}, above the limit of {high:,}")
        return number

    def amount(self, line: int | None, text: str, what: str) -> Exact:
        """Read a number that may not be negative."""
        number = self.number(line, text, what)
        if number < 0:
            raise self.error(line, f"{what} {text} is negative")
        return number

    def scaled(self, numbers: Sequence[Exact], what: str) -> tuple[tuple[int, ...], int]:
        """Multiply by the least power of ten that makes integers; return them and its exponent."""
        decimals = places(numbers)
        factor = 10**decimals
        scaled = tuple(number.numerator * factor // number.denominator for number in numbers)
        if sum(map(abs, scaled)) > MAX_TOTAL:
            counted = f" when counted in units of 10^-{decimals}: round them" if decimals else ""
            raise self.error(None, f"the {what} add up to more than the limit of 10^18{counted}")
        return scaled, decimals

    def expect(self, line: int | None, stated: int, found: int, what: str) -> None:
        """Refuse a file that holds more or less than its header, on `line`, says."""
        if stated != found:
            hint = ": is it cut short?" if found < stated else ""
            raise self.error(
                line, f"this line promises {stated:,} {what}, but the file has {found:,}{hint}"
            )

    def expect_count(self, count: Cell, found: int, what: str, high: int = 10**20) -> None:
        """Read a cell that counts the file's `what`, and refuse the file if that is untrue."""
        self.expect(count[0], self.whole(*count, f"the number of {what}", high), found, what)

    def limit(self, line: int | None, count: int, high: int, what: str) -> None:
        if count > high:
            raise self.error(line, f"{count:,} {what} are more than the limit of {high:,}")

    def warn_of_comments(self, rows: Sequence[Row]) -> None:
        """Point out each comment that could be one of these rows, with a name such as `#a`."""
        if not self.commented:
            return
        shapes = {tuple(map(is_number, row.filled[1:])) for row in rows}
        known = {cell for row in rows for cell in row.filled}
        for line, text in self.commented:
            first, *others = self.comment_cells(line, text)
            shape = tuple(map(is_number, others))
            named = first.strip("#%/") and not first.lstrip("#%/").startswith(" ")
            alike = shape in shapes and (named or known & set(others) or sum(shape) > 1)
            if others and (alike or (named and others[-1] in known)):
                self.warn_of_comment(line, text)

    def comment_cells(self, line: int, text: str) -> tuple[str, ...]:
        """Split a comment as if it were a row."""
        return self.split(line, text if text.count('"') % 2 == 0 else text.replace('"', "")).filled

    def warn_of_comment(self, line: int, text: str) -> None:
        advice = "if it is, put quotes around its first name"
        self.warn(line, f"{quote(text)} is taken for a comment, not for data: {advice}")

    def skip_titles(self, titles: Sequence[Row]) -> None:
        """Pass over the rows above the data, with a warning for each that could be data."""
        for row in titles:
            if any(map(is_number, row.cells)):
                self.warn_of_row(row, "is taken for a title, not for data")
