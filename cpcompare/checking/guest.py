"""A user's file as one more row of a comparison."""

from contextlib import closing
from dataclasses import replace

from cpcompare.backends.user_function import UserFunction
from cpcompare.checking.approach import Approach
from cpcompare.checking.choosing import approach_file
from cpcompare.checking.exam import exam_for
from cpcompare.checking.grading import UNPARSABLE, files_of
from cpcompare.checking.guest_row import Guest
from cpcompare.checking.reading import (
    Claim,
)
from cpcompare.checking.session import Session
from cpcompare.checking.source import Source
from cpcompare.checking.subjects import Guarded
from cpcompare.core.errors import InputError, describe
from cpcompare.core.selection import Selection
from cpcompare.core.settings import Settings
from cpcompare.core.solutions import Mode
from cpcompare.core.solver import Solver


def guest_solver(spec: str, selection: Selection, settings: Settings) -> Solver:
    """Settle the entry point and reading of `FILE` or `FILE:name`, by trial in a worker."""
    file, *others = files_of(spec)
    if others or not spec.startswith(file.path):
        raise InputError(
            f"--with takes a file, and {spec} is a folder: `cpcompare check` takes both"
        )
    source = Source.read(file.path)
    try:
        source.statements  # noqa: B018
    except UNPARSABLE as error:
        raise InputError(f"{file.path} cannot be loaded: {describe(error)}") from None
    listing = selection if selection.mode is Mode.BEST else replace(selection, mode=Mode.COUNT)
    exam = exam_for(listing, settings, chosen=True, mode_given=False)
    with closing(exam), closing(Guarded(source, settings.memory)) as subject:
        approach = approach_file(Session(exam, subject), source, file.entry, file.name)
    if errors := [r.outcome.error or r.outcome.limit for r in approach.runs if r.outcome.unloaded]:
        raise InputError(f"{file.path} cannot be loaded: {errors[0]}")

    reading = approach.fit.reading
    return Solver(
        f"{file.name}:{file.entry}" if file.entry else file.name,
        UserFunction,
        f"{Guest.__module__.removeprefix('cpcompare.')}:{Guest.__name__}",
        f"your own code, called as {approach.call}",
        _modes(approach, listing.mode),
        file.path,
        made_from=(source, approach.call, reading, selection.mode, selection.instances[0].view),
    )


def _modes(approach: Approach, mode: Mode) -> tuple[Mode, ...]:
    reading = approach.fit.reading
    if mode is Mode.BEST:
        return (Mode.BEST,)
    if reading.claim in (Claim.ONE, Claim.EXISTS):
        return (Mode.FIRST,)
    return (Mode.COUNT,) if reading.shape is None else (Mode.COUNT, Mode.FIRST)
