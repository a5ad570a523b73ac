"""Users' names on a plot, in whatever script they are written."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from matplotlib.font_manager import findfont, fontManager, get_font

from cpcompare.core.wording import printable

_FAMILY = "DejaVu Sans"  # comes with matplotlib


@dataclass(frozen=True)
class Lettering:
    families: list[str]
    missing: frozenset[str]

    def __call__(self, text: str, longest: int) -> str:
        """One line, cut in the middle. A letter that no font has is written as its code."""
        letters = printable(text).replace("\n", " ")
        text = "".join(
            ascii(letter)[1:-1] if letter in self.missing or not letter.isprintable() else letter
            for letter in letters
        )
        half = (longest - 1) // 2
        return text if len(text) <= longest else f"{text[:half]}…{text[-half:]}"


def lettering(texts: Iterable[str], format: str) -> Lettering:
    """Find installed fonts for these texts. An SVG keeps text, and its viewer finds the fonts."""
    if format == "svg":
        return Lettering([_FAMILY, "sans-serif"], frozenset())
    families = [_FAMILY]
    missing = _lacking(findfont(_FAMILY), set("".join(texts)))
    for font in fontManager.ttflist if missing else ():
        regular = font.style == "normal" and font.weight == 400
        if regular and not font.name.startswith(("Last Resort", "LastResort", "cm", "STIX")):
            left = _lacking(font.fname, missing)
            if left != missing:
                families.append(font.name)
            missing = left
    return Lettering(families, frozenset(missing))


def _lacking(path: str, letters: set[str]) -> set[str]:
    with suppress(OSError, RuntimeError):  # a font may be damaged, or gone since it was listed
        font = get_font(path)
        return {
            letter
            for letter in letters
            if letter.isprintable() and not font.get_char_index(ord(letter))
        }
    return letters
