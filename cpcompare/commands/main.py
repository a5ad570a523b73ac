"""Find the command, parse its arguments, and turn what it raises into an exit code."""

import os
import re
import signal
import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from io import TextIOWrapper
from types import ModuleType
from typing import NoReturn

from cpcompare.commands.options import add_own_options
from cpcompare.core.errors import InputError, unknown
from cpcompare.core.files import silence_stdout
from cpcompare.core.version import VERSION
from cpcompare.core.wording import printable
from cpcompare.problems import load

COMMANDS = ("list", "solve", "check", "tree", "traverse", "estimate", "count")
_EPILOG = """\
other commands, each with its own --help:
  list       problems, their options and their solvers
  solve      print solutions only
  check      test your own solver, or a class's, and say what is wrong
  tree       draw the state-space tree, or write a step-through page
  traverse   depth-first and breadth-first order, step by step
  estimate   predict the size of a search
  count      one long count: parallel, resumable, on a cluster if you have one

examples:
  cpcompare --problem queens --n 10
  cpcompare --problem queens --n 4..11 --plot growth.png --output report.html
  cpcompare --problem sudoku --input puzzles.txt --solvers ladder --stats

exit code: 0 agree, 1 disagree, 2 bad input, 3 inconclusive, 130 interrupted
"""


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command line, and return its exit code."""
    _prepare_process()
    try:
        code = _dispatch(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
        return code
    except InputError as error:
        return _refuse(str(error))
    except ModuleNotFoundError as error:
        return _refuse(
            f"{error.name} is not installed: run `pip install .` in the project's folder"
        )
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # `| head` has seen enough
        silence_stdout()
        return 0
    except OSError as error:  # a full disk, or no more processes
        silence_stdout()
        return _refuse(str(error))


def _dispatch(arguments: list[str]) -> int:
    name = "compare"
    if arguments and not arguments[0].startswith("-"):
        name = arguments.pop(0)
        if name not in ("compare", *COMMANDS):
            raise _no_such_command(name)
    elif not arguments:
        arguments = ["--help"]
    command = import_module(f"cpcompare.commands.{name}")
    code: int = command.run(_parse(name, command, arguments))
    return code


def _no_such_command(name: str) -> InputError:
    try:
        return InputError(f"write --problem {load(name.removesuffix('.py')).name}")
    except InputError:
        return unknown("command", name, COMMANDS)


def _parse(name: str, command: ModuleType, arguments: list[str]) -> Namespace:
    parser = _Parser(
        prog="cpcompare" if name == "compare" else f"cpcompare {name}",
        description=command.__doc__,
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    if name == "compare":
        parser.usage = "cpcompare [COMMAND] --problem NAME [options]"
        parser.epilog = _EPILOG
        parser.add_argument("--version", action="version", version=f"cpcompare {VERSION}")
    command.add_arguments(parser)

    arguments = _negatives_attached(arguments)
    args, extra = parser.parse_known_args(arguments)
    if extra and (getattr(args, "problem", None) or "").lower().endswith(".py"):
        add_own_options(parser, load(args.problem), vars(args))
        args, extra = parser.parse_known_args(arguments)
    if extra and extra[0].startswith("--"):
        flag, usual = extra[0].partition("=")[0], ArgumentParser()
        import_module("cpcompare.commands.compare").add_arguments(usual)
        if flag in _flags(usual):  # no slip of the finger
            parser.error(f"{name} takes no {flag}")
        raise unknown("option", flag, _flags(parser))
    if extra:
        parser.error(f"unexpected argument {extra[0]!r}")
    return args


def _flags(parser: ArgumentParser) -> list[str]:
    return list(dict.fromkeys(re.findall(r"--[a-z][a-z-]*", parser.format_help())))


def _negatives_attached(arguments: list[str]) -> list[str]:
    """Make `--numbers -3,5` into `--numbers=-3,5`, or argparse takes the value for an option."""
    joined: list[str] = []
    for argument in arguments:
        if joined and re.fullmatch(r"--[\w-]+", joined[-1]) and re.match(r"-[\d.]", argument):
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined


def _prepare_process() -> None:
    """Write UTF-8 to files and pipes, never fail on a character, and treat `kill` as Ctrl-C."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            keep = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=stream.encoding if keep else "utf-8", errors="replace")
    with suppress(ValueError):  # only the main thread may
        signal.signal(signal.SIGTERM, signal.default_int_handler)


def _refuse(message: str) -> int:
    print("cpcompare: error:", printable(message).replace("\n", " "), file=sys.stderr)
    return 2
