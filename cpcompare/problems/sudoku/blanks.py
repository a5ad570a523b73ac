"""Files that mark their blanks in a way of their own, such as `-1` or `None`."""

import re
from collections import Counter

from cpcompare.problems.sudoku.symbols import BLANKS
from cpcompare.readers.sheet import Sheet, quote

_SIGN = re.compile(
    r"""
    (?<![^\s,;|\[("']) -1(?:\.0)? (?![^\s,;|\])"'])          # a -1 that stands alone
    | \b(?:none|null|nan|n/?a)\b
    | (?!(?<=\d)\.0\b) [^\dA-G\s,;|!\[\](){}"'\u2500-\u257f]  # neither a value nor a separator
    """,
    re.IGNORECASE | re.VERBOSE,
)
_ZERO = re.compile(r"(?<![1.])0")  # not that of 10 or 5.0
_SAMPLE = 100  # lines
_LEAST = 3  # times that a marker occurs; a rarer sign is a slip


def with_usual_blanks(sheet: Sheet) -> list[tuple[int, str]]:
    """The file's lines, with dots in place of an unusual marker."""
    marker = _marker([text for _, text in sheet.lines[:_SAMPLE]])
    if marker is None or marker in BLANKS:
        return sheet.lines
    candidates = sheet.lines
    if marker == "#":  # a row that begins with a blank is no comment
        rows = [(line, text) for line, text in sheet.commented if _signs(text).count("#") > 1]
        candidates = sorted(candidates + [row for row in rows if set(_signs(row[1])) == {"#"}])
    lines = []
    for line, text in candidates:
        if set(_signs(text)) != {marker}:
            lines.append((line, text))
            continue
        if _ZERO.search(text):
            advice = "write the values from 1, and mark the blanks in one way"
            raise sheet.error(line, f"both {quote(marker)} and 0 could be the blank: {advice}")
        lines.append((line, _SIGN.sub(".", text)))
    sheet.warn(None, f"{quote(marker)} is read as a blank")
    return lines


def _marker(texts: list[str]) -> str | None:
    """The sign that stands among digits, with no other, in at least half of such lines.

    If other lines have more zeros than that, the sign only adorns titles, as in `~~ 1 ~~`.
    """
    rows, zeros = [], 0
    for text in texts:
        signs = _signs(text)
        if len(set(signs)) < 2 and re.search(r"\d", _SIGN.sub("", text)):
            rows.append(signs)
        if not signs:
            zeros += len(_ZERO.findall(text))
    for sign, times in Counter(sign for signs in rows for sign in signs).most_common(1):
        if times >= max(_LEAST, zeros) and 2 * sum(sign in signs for signs in rows) >= len(rows):
            return sign
    return None


def _signs(text: str) -> list[str]:
    return [sign.upper() for sign in _SIGN.findall(text)]
