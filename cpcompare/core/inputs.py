"""What `--input` names: files, folders and patterns, or a value from Python's memory."""

import glob
import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from cpcompare.core.errors import InputError

MAX_FILES = 100_000
_HIDDEN = (".", "__pycache__", "__MACOSX")
# What lies beside instances in a course's folder. Some of it would read as a list of edges.
_NO_INSTANCE = re.compile(
    r"(read_?me|~\$).*|(licen[cs]e|copying|makefile)(\.txt)?|thumbs\.db|desktop\.ini"
    r"|.*\.(md|rst|pdf|docx?|tex|html?|json|log|png|jpe?g|svg|py|ipynb|sh|sol|tour|out)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class InMemory:
    """An instance that was given as a value, such as a graph or a matrix."""

    keyword: str
    value: Any
    number: int | None = None  # its place, if several were given

    def __str__(self) -> str:
        return f"<{self.keyword}>" if self.number is None else f"<{self.keyword} {self.number}>"


def is_in_memory(name: object) -> bool:
    """Whether the `input` that an instance records stands for a value, and not for a file."""
    return isinstance(name, str) and bool(re.fullmatch(r"<\w+( \d+)?>", name))


@dataclass(frozen=True)
class Input:
    source: str | InMemory
    found: bool = False  # in a folder, so it may be something other than an instance


def inputs_in(
    value: Any,
    keyword: str = "input",
    is_companion: Callable[[str], bool] | None = None,
    ending: str = "",
) -> tuple[list[Input], list[str]]:
    """The inputs that an option names, and the files in its folders that are plainly none.

    `ending` is that of the problem's own files, if it is known.
    """
    if isinstance(value, list | tuple) and not value:
        raise InputError(f"--{keyword}: the list is empty")
    several = isinstance(value, list | tuple) and all(_is_whole(item, keyword) for item in value)
    inputs: dict[str, Input] = {}
    others: list[str] = []
    for number, item in enumerate(value if several else [value], 1):
        if keyword != "input" or not _is_path(item):
            held = InMemory(keyword, item, number if several else None)
            inputs[str(held)] = Input(held)
        elif os.path.isdir(path := os.fspath(item)):
            files = _in_order(_walk(path))
            others += [file for file in files if _is_no_instance(os.path.basename(file), ending)]
            unwanted = {*others, *(filter(is_companion, files) if is_companion else ())}
            if not (wanted := [file for file in files if file not in unwanted]):
                raise InputError(f"{path}: this folder holds no instance file")
            for file in wanted:
                inputs.setdefault(_place_of(file), Input(file, True))
        else:
            inputs |= {_place_of(file): Input(file) for file in _matches(path)}
    return list(inputs.values()), others


def _is_no_instance(name: str, ending: str) -> bool:
    return bool(_NO_INSTANCE.fullmatch(name.removesuffix(ending)))


def _place_of(path: str) -> str:
    return os.path.normcase(os.path.abspath(path))


def _is_path(value: Any) -> bool:
    """A string is a file's name, unless it has several lines or is a row of a puzzle's cells."""
    if not isinstance(value, str):
        return isinstance(value, os.PathLike)
    return not ("\n" in value or re.fullmatch(r"[0-9.]{16,}", value)) or os.path.exists(value)


def _is_whole(item: Any, keyword: str) -> bool:
    """Whether an item of a list is an input in itself, and not a row of one."""
    if isinstance(item, str | os.PathLike):
        return keyword == "input"
    if isinstance(item, list | tuple):
        return len(item) > 2 and isinstance(item[0], list | tuple)  # two rows are an edge's ends
    return hasattr(item, "edges") or getattr(item, "ndim", 0) == 2


def _walk(folder: str) -> Iterator[str]:
    """The files in a folder and below it, other than hidden ones."""

    def refuse(error: OSError) -> None:
        raise InputError(f"{error.filename}: cannot be read: {error.strerror}")

    total, seen = 0, set()
    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        if (real := os.path.realpath(parent)) in seen:  # links may go in a circle
            folders.clear()
            continue
        seen.add(real)
        folders[:] = [name for name in folders if not name.startswith(_HIDDEN)]
        if (total := total + len(names)) > MAX_FILES:
            raise InputError(f"{folder}: this folder holds more than {MAX_FILES:,} files")
        paths = (os.path.join(parent, name) for name in names if not name.startswith("."))
        yield from filter(os.path.isfile, paths)


def _matches(path: str) -> list[str]:
    """Expand `*.cnf`, which neither Windows nor Python does for us."""
    found = glob.glob(path) if re.search(r"[*?[]", path) and not os.path.exists(path) else []
    return _in_order(filter(os.path.isfile, found)) or [path]


def _in_order(paths: Iterable[str]) -> list[str]:
    """Sort names as people do: uf20-9 comes before uf20-10."""
    return sorted(paths, key=lambda path: (re.sub(r"\d+", _padded, path.lower()), path))


def _padded(digits: re.Match[str]) -> str:
    return digits[0].zfill(20)
