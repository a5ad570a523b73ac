"""A reading says where a submission's answer is, what it claims, and the shape of a solution."""

from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from math import isfinite
from typing import Any

from cpcompare.checking import printed
from cpcompare.checking.outcome import Outcome
from cpcompare.core.problem import Instance, Problem
from cpcompare.core.solutions import Mode, Solution
from cpcompare.problems.common.answers import Answers, Blank, Broken, Shape, Unreadable

_RECENT = 200  # improving solutions that are checked, of those that lead to the best
TOTAL, HEADING = "on the line that names a total", "on its first line"  # where a count is printed
LABELLED = "after a word such as value or cost"


class Place(StrEnum):
    RETURNED = "returns"
    FILLED = "fills its argument with"
    KEPT = "keeps"
    LITERAL = "prints, as a Python value,"
    LINES = "prints"
    SQUARES = "prints, over several lines,"


class Claim(StrEnum):
    LIST = "list"  # all solutions; in `first` mode some; in `best` mode the best comes last
    ONE = "one"
    NUMBER = "number"  # the count, or the optimum
    EXISTS = "exists"


@dataclass(frozen=True, eq=False)
class Posed:
    """What an answer is an answer to."""

    problem: Problem
    instance: Instance
    mode: Mode


@dataclass(frozen=True)
class Item:
    """One solution as it was given, and as it was read."""

    given: Any
    solution: Solution | None = None
    fault: str | None = None
    readable: bool = True
    blank: bool = False


@dataclass(frozen=True)
class Answer:
    items: tuple[Item, ...] = ()  # may be only the first few
    total: int = 0
    number: int | float | None = None  # or the count or value that it states beside solutions
    exists: bool | None = None


@dataclass(frozen=True)
class Reading:
    place: Place
    claim: Claim
    shape: int | None = None  # its place in the problem's shapes; None if no shape fits
    part: int | str | None = None  # of a pair or dict; a kept name; a printed number's place
    stated: int | str | None = None  # the part that states the count, or the solution's value

    @property
    def is_printed(self) -> bool:
        return self.place in (Place.LITERAL, Place.LINES, Place.SQUARES)

    @property
    def is_printed_list(self) -> bool:
        return self.claim is Claim.LIST and self.place not in (Place.RETURNED, Place.KEPT)

    def value(self, outcome: Outcome) -> Any:
        match self.place:
            case Place.RETURNED:
                return part_of(outcome.returned, self.part)
            case Place.FILLED:
                return None if outcome.returned is False else outcome.filled
            case Place.KEPT:
                return None if outcome.returned is False else outcome.kept.get(str(self.part))
            case Place.LITERAL:
                return part_of(printed.literal(outcome.printed), self.part)
        if self.claim is Claim.EXISTS:
            return printed.says_yes(outcome.printed)
        if self.part == TOTAL:
            return printed.total(outcome.printed)
        if self.part == LABELLED:
            return printed.labelled_value(outcome.printed)
        if self.part == HEADING:
            return printed.split_heading(outcome.printed)[0]
        return printed.number(outcome.printed, 0 if self.part == 0 else -1)

    def statement(self, outcome: Outcome) -> int | float | None:
        """The count or value that stands beside its solutions."""
        if self.stated is None:
            return None
        place = Place.LINES if self.stated in (TOTAL, HEADING) else self.place
        value = Reading(place, Claim.NUMBER, part=self.stated).value(outcome)
        return value if is_number(value) else None

    def describe(self, answers: Answers, mode: Mode) -> str:
        best = mode is Mode.BEST
        what = {
            Claim.LIST: "solutions, the best last" if best else "solutions",
            Claim.ONE: "the best solution" if best else "one solution or none",
            Claim.NUMBER: "the optimum" if best else "a count",
            Claim.EXISTS: "whether there is a solution",
        }[self.claim]
        if self.claim is Claim.LIST and mode is Mode.COUNT:
            what = "all solutions"
        text = f"{self.place} {what}"
        if self.shape is not None:
            text += f", as {answers.shapes[self.shape].text}"
        if self.place is Place.KEPT:
            return f"{text}, in `{self.part}`"
        if self.place is Place.LINES and self.claim is Claim.NUMBER:
            return f"{text}, {'first on its last line' if self.part == 0 else self.part or 'last'}"
        if self.part is not None:
            text += f", in [{self.part!r}]"
        if self.stated is None:
            return text
        where = self.stated if self.stated in (TOTAL, HEADING) else f"in [{self.stated!r}]"
        return f"{text}, with {'its value' if best else 'the count'} {where}"


def part_of(value: Any, part: int | str | None) -> Any:
    if part is None or not isinstance(value, tuple | dict):
        return value
    with suppress(LookupError, TypeError):
        return value[part]  # type: ignore[index]
    return None


def is_number(value: Any) -> bool:
    return type(value) is int or (type(value) is float and isfinite(value))


def says_none(value: Any) -> bool:
    """The usual ways to say that there is no solution."""
    if isinstance(value, str):
        return not value or bool(printed.NONE.search(value))
    return value in (None, False, (), {}, -1, (-1,), float("inf"), float("-inf"))


def read(
    reading: Reading, answers: Answers, case: Posed, outcome: Outcome, most: int | None = None
) -> Answer:
    """With `most`, only so many solutions are looked at."""
    answer = _read(reading, answers, case, outcome, most)
    if reading.stated is None or (case.mode is Mode.BEST and not answer.items):
        return answer
    return replace(answer, number=reading.statement(outcome))


def _read(
    reading: Reading, answers: Answers, case: Posed, outcome: Outcome, most: int | None
) -> Answer:
    shape = None if reading.shape is None else answers.shapes[reading.shape]
    if shape and reading.place in (Place.LINES, Place.SQUARES):
        return _read_printed(reading, shape, answers, case, outcome.printed, most)
    value = reading.value(outcome)
    if reading.claim is Claim.EXISTS and (is_number(value) or value in (None, False, True)):
        return Answer(exists=None if value is None else bool(value))
    if reading.claim is Claim.NUMBER and isinstance(value, str) and value.isdecimal():
        value = int(value[:4000])
    if reading.claim is Claim.NUMBER and is_number(value):
        return Answer(number=value)
    if reading.claim is Claim.LIST and isinstance(value, tuple) and value != (-1,):
        items = _items(
            value[:most] if case.mode is not Mode.BEST else value[-_RECENT:], shape, case
        )
        return Answer(items, outcome.total or len(value))
    if reading.claim is Claim.ONE and value is not None:
        items = _items([value], shape, case)
        if not items[0].fault or not (items[0].blank or says_none(value)):
            return Answer(items, 1)
        return Answer()
    return Answer() if says_none(value) else Answer((_unreadable(value),), 1)


def _read_printed(
    reading: Reading, shape: Shape, answers: Answers, case: Posed, text: str, most: int | None
) -> Answer:
    """What does not have the shape is taken for a remark, and so is a number that stands alone."""
    if reading.stated == HEADING:
        text = printed.split_heading(text)[1]
    if reading.place is Place.SQUARES and answers.side:
        values = printed.squares(text, answers.side(case.instance))
    else:
        values = printed.line_values(text)
    items = [one for one in _items(values, shape, case) if one.readable and not one.blank]
    longer = [one for one in items if one.solution is None or len(one.solution) != 1]
    items = longer or list({one.solution: one for one in items if not one.fault}.values())
    if reading.claim is Claim.ONE or case.mode is Mode.BEST:
        return Answer(tuple(items[-1:]), len(items))
    return Answer(tuple(items[:most]), len(items))


def _unreadable(value: Any) -> Item:
    return Item(value, fault="it does not have the form of the other answers", readable=False)


def _items(values: Any, shape: Shape | None, case: Posed) -> tuple[Item, ...]:
    if shape is None:
        return tuple(Item(value) for value in values)
    items = [item_of(value, shape, case.instance) for value in values]
    solutions = [one.solution for one in items if one.solution is not None]
    settled = iter(shape.together(solutions, case.instance) if shape.together else solutions)
    return tuple(
        one
        if one.solution is None
        else Item(one.given, solution := next(settled), case.problem.check(solution, case.instance))
        for one in items
    )


def item_of(value: Any, shape: Shape, instance: Instance) -> Item:
    """Read one value, but do not check it."""
    try:
        return Item(value, shape.read(value, instance))
    except Unreadable:
        return _unreadable(value)
    except Broken as broken:
        return Item(value, fault=str(broken), blank=isinstance(broken, Blank))
