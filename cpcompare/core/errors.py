"""The one error that bad arguments and bad files raise, and how to tell of other people's."""

import os
import site
import sys
import sysconfig
from collections.abc import Iterable
from functools import cache

from cpcompare.core.bundled import FOLDERS, HOME, PACKAGE
from cpcompare.core.libraries import library_fault


class InputError(ValueError):
    """Something the user gave cannot be used. The message is one line and names the cause."""


def unknown(what: str, name: str, known: Iterable[str]) -> InputError:
    """Make the error for a mistyped name, with the nearest known one or else all of them."""
    from difflib import get_close_matches

    names = list(known)
    close = get_close_matches(name.lower(), names, n=1)
    advice = f"did you mean {close[0]!r}?" if close else f"choose from {', '.join(names)}"
    return InputError(f"unknown {what} {name!r}: {advice}")


def describe(error: BaseException, users_only: bool = False) -> str:
    """Put an exception in one line, with the last place outside the harness that it came from.

    With `users_only`, our own searches count as harness too.
    """
    import traceback

    if isinstance(error, InputError):
        return str(error)
    if why := library_fault(error):
        return why
    text = " ".join(str(error).split())[:300]
    line = f"{type(error).__name__}: {text}" if text else type(error).__name__
    frames = traceback.extract_tb(error.__traceback__)
    places = [frame for frame in frames if not _is_harness(frame.filename, users_only)]
    if not places or isinstance(error, SyntaxError):  # which names its own place
        return line
    return f"{line} ({os.path.basename(places[-1].filename)}, line {places[-1].lineno})"


def _is_harness(path: str, searches_too: bool) -> bool:
    if path.startswith(tuple(os.path.join(HOME, folder, "") for folder in FOLDERS)):
        return searches_too
    return path.startswith((os.path.join(PACKAGE, ""), "<"))


def is_users(path: str) -> bool:
    """Whether a file belongs neither to Python, nor to an installed package, nor to us."""
    if path.startswith("<"):  # no file, but a part of Python, or a notebook's cell
        return not path.startswith("<frozen")
    return not any(spelling.startswith(_library_folders()) for spelling in _spellings(path))


@cache
def _library_folders() -> tuple[str, ...]:
    folders = {sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()}
    folders.add(os.path.join(sys.base_prefix, "DLLs"))  # Windows keeps Python's C modules there
    folders.discard(sys.prefix)  # Windows lists it, and a user may keep their own files there
    spellings = (spelling for folder in (*folders, PACKAGE) for spelling in _spellings(folder))
    return tuple(os.path.join(spelling, "") for spelling in spellings)


def _spellings(path: str) -> set[str]:
    """A path as given, and with its links followed: Homebrew links to folders and from files."""
    return {os.path.normcase(path), os.path.normcase(os.path.realpath(path))}
