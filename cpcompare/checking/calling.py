"""The ways in which an instance could be passed to a function, going by its parameters' names."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from cpcompare.checking.outcome import Entry, Slot
from cpcompare.core.problem import Instance
from cpcompare.problems.common.answers import Answers, Form

_MAX_CALLS = 40
# What a search is in the middle of, which no instance supplies.
_STATE = re.compile(
    r"row|col(umn)?s?|r|i|j|depth|level|pos(ition)?|idx|index|cur(rent)?(row)?|board|path|state"
    r"|visited|solutions?|results?|partial|prefix|placed|assignment"
)


@dataclass(frozen=True)
class Call:
    """An entry point, and the form in which each parameter gets its part of an instance."""

    entry: Entry
    passes: tuple[tuple[Slot, str], ...] = ()
    guessed: bool = False  # some parameter's name said nothing
    layout: str = ""  # of a whole program's input, if it is not the usual one

    def forms(self, answers: Answers) -> list[Form]:
        by_text = {form.text: form for form in answers.forms}
        return [by_text[text] for _, text in self.passes]

    def arguments(self, answers: Answers, instance: Instance) -> tuple[tuple[Slot, Any], ...]:
        """Raises NotImplementedError if a form cannot hold this instance."""
        values = (form.make(instance) for form in self.forms(answers))
        return tuple((slot, value) for (slot, _), value in zip(self.passes, values, strict=True))

    def text(self, answers: Answers, instance: Instance) -> str:
        """For standard input."""
        return "" if self.entry.path else answers.layouts.get(self.layout, answers.text)(instance)

    def suits(self, answers: Answers, instance: Instance) -> bool:
        try:
            self.arguments(answers, instance)
        except NotImplementedError:
            return False
        return True

    def __str__(self) -> str:
        if self.passes and self.passes[0][0].constant:
            what = f"{self.entry.name}()" if self.entry.path else "the whole program"
            return f"{what}, with its constant {self.passes[0][0].name} set to each size"
        if not self.entry.path:
            return f"the whole program, with the instance on standard input {self.layout}".strip()
        told = (
            slot.name if text in (slot.name, "n") else f"{slot.name}: {text}"
            for slot, text in self.passes
        )
        return f"{self.entry.name}({'; '.join(told)})"


def calls(entry: Entry, answers: Answers, needs: set[str]) -> list[Call]:
    """Every way that supplies the needed roles, the likeliest first."""
    if entry == Entry():
        return [Call(entry, layout=layout) for layout in ("", *answers.layouts)]
    unnamed = [Slot(f"argument {place}") for place in range(1, len(needs) + 1)]
    signatures = (
        [unnamed[:count] for count in range(len(needs), 0, -1)]
        if entry.slots is None
        else [list(entry.slots)]
    )
    found = (
        Call(entry, passes, any(not _named(slot, answers) for slot, _ in passes))
        for slots in signatures
        for passes in _assignments(slots, answers, needs, set())
        if _is_coherent([text for _, text in passes], answers)
    )
    ways = list(islice(found, 20 * _MAX_CALLS))
    ways = [way for way in ways if not way.guessed] or ways
    return sorted(ways, key=lambda way: sum(slot.optional for slot, _ in way.passes))[:_MAX_CALLS]


def _assignments(
    slots: Sequence[Slot], answers: Answers, needs: set[str], taken: set[str]
) -> Iterator[tuple[tuple[Slot, str], ...]]:
    if not slots:
        if not needs:
            yield ()
        return
    slot, rest = slots[0], slots[1:]
    forms = _named(slot, answers)
    if not forms and not (slot.optional and taken) and not _STATE.fullmatch(_key(slot)):
        forms = [form for form in answers.forms if form.role in needs]
    for form in forms:
        if form.role not in taken:
            left = needs - {form.role, *form.implies}
            for others in _assignments(rest, answers, left, taken | {form.role}):
                yield ((slot, form.text), *others)
    if slot.optional:
        yield from _assignments(rest, answers, needs, taken)


def _is_coherent(texts: Sequence[str], answers: Answers) -> bool:
    wanted = (form.beside for form in answers.forms if form.text in texts)
    return all(any(text.startswith(start) for text in texts) for start in wanted)


def _key(slot: Slot) -> str:
    return slot.name.lower().replace("_", "")


def _named(slot: Slot, answers: Answers) -> list[Form]:
    return [form for form in answers.forms if re.fullmatch(form.names, _key(slot))]
