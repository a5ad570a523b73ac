"""The one error that bad arguments and bad files raise."""

from collections.abc import Iterable

_HARNESS = ("workers", "backends", "comparing", "core", "problems/user_")


class InputError(ValueError):
    """Something the user gave cannot be used. The message is one line and names the cause."""


def unknown(what: str, name: str, known: Iterable[str]) -> InputError:
    """Make the error for a mistyped name, with the nearest known one or else all of them."""
    from difflib import get_close_matches

    names = list(known)
    close = get_close_matches(name.lower(), names, n=1)
    advice = f"did you mean {close[0]!r}?" if close else f"choose from {', '.join(names)}"
    return InputError(f"unknown {what} {name!r}: {advice}")


def describe(error: BaseException) -> str:
    """Put someone else's exception in one line, with the place where it was raised."""
    import os
    import traceback

    text = " ".join(str(error).split())[:300]
    line = f"{type(error).__name__}: {text}" if text else type(error).__name__
    frames = traceback.extract_tb(error.__traceback__)
    package = os.path.dirname(os.path.dirname(__file__))
    harness = (os.path.join(package, *part.split("/")) for part in _HARNESS)
    ours = (*harness, "<")
    places = [frame for frame in frames if not frame.filename.startswith(ours)]
    if not places or isinstance(error, SyntaxError):  # which names its own place
        return line
    return f"{line} ({os.path.basename(places[-1].filename)}, line {places[-1].lineno})"
