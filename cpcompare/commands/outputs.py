"""`--format` and `--output`: checked before a command's work, and delivered after it."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product

from cpcompare.core.errors import InputError, unknown
from cpcompare.core.files import format_of, require_writable, write_file
from cpcompare.core.solver import Say
from cpcompare.core.streams import show
from cpcompare.readers.source import file_of
from cpcompare.reporting.formats import EXTENSIONS, for_a_file

_FOR_THE_TERMINAL = ("table", "text")

Extensions = Mapping[str, str]  # the format that each names; that of .txt is the default
Dialects = Sequence[tuple[str, str]]  # an extension, and a format that takes it over if asked for
Render = Callable[[str, bool], str | bytes]  # takes a format, and whether it is for standard output


@dataclass(frozen=True)
class Outputs:
    files: dict[str, str]  # each path, with its format
    printed: str | None  # the format for standard output, if anything goes there

    def require_apart(self, read: Iterable[str | None]) -> None:
        """Refuse to write over a file that the same run reads."""
        for path, source in product(self.files, map(file_of, filter(None, read))):
            with suppress(OSError):
                if os.path.isfile(source) and os.path.samefile(source, path):
                    raise InputError(f"the output would overwrite {source}, which this run reads")

    def require_no_checkpoint(self, checkpoint: str | None) -> None:
        """The same for a checkpoint, which may not exist yet."""
        self.require_apart([checkpoint])
        for path in self.files:
            if checkpoint and os.path.realpath(path) == os.path.realpath(checkpoint):
                raise InputError(f"the output would overwrite the new checkpoint {path}")


def add_output_options(
    parser: ArgumentParser, extensions: Extensions = EXTENSIONS, dialects: Dialects = ()
) -> None:
    formats = ", ".join(_formats(extensions, dialects))
    parser.add_argument("--format", help=f"for standard output: {formats}")
    parser.add_argument(
        "--output", metavar="FILE", action="append", help=f"save a file: {' '.join(extensions)}"
    )


def outputs_of(
    args: Namespace, extensions: Extensions = EXTENSIONS, dialects: Dialects = ()
) -> Outputs:
    """Refuse an unknown format, or a file that cannot be written."""
    formats = _formats(extensions, dialects)
    if args.format not in (None, *formats):
        raise unknown("format", args.format, formats)
    extensions = {**extensions, **{end: name for end, name in dialects if name == args.format}}
    return Outputs(
        output_files(args.output, extensions, args.format), args.format or extensions[".txt"]
    )


def _formats(extensions: Extensions, dialects: Dialects) -> list[str]:
    return list(dict.fromkeys(name for _, name in (*extensions.items(), *dialects)))


def output_files(
    paths: Iterable[str] | None, extensions: Extensions, fallback: str | None = None
) -> dict[str, str]:
    """Each path with the format that its extension names, or else the fallback."""
    files = {}
    for path in paths or ():
        files[path] = format_of(path, extensions, fallback)
        require_writable(path)
    return files


def deliver(
    outputs: Outputs, render: Render, exit_code: int = 0, saved: Say = lambda _: None
) -> int:
    """Save and print a result, and return the exit code. `saved` is told of each file written."""
    try:
        for path, format in outputs.files.items():
            write_file(path, for_a_file(render(format, False), format))
            saved(path)
    finally:  # a failed save must not lose the result
        if outputs.printed:
            text = render(outputs.printed, True)
            assert isinstance(text, str)
            show(text, utf8=outputs.printed not in _FOR_THE_TERMINAL)
    return exit_code
