"""The one error that bad arguments and bad files raise."""

from collections.abc import Iterable


class InputError(ValueError):
    """Something the user gave cannot be used. The message is one line and names the cause."""


def unknown(what: str, name: str, known: Iterable[str]) -> InputError:
    """Make the error for a mistyped name, with the nearest known one or else all of them."""
    from difflib import get_close_matches

    names = list(known)
    close = get_close_matches(name.lower(), names, n=1)
    advice = f"did you mean {close[0]!r}?" if close else f"choose from {', '.join(names)}"
    return InputError(f"unknown {what} {name!r}: {advice}")
