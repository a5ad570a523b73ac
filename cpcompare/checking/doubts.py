"""Whether a fault in printed text is the solver's, or may lie in our reading of it.

A line's *wording* is what is left of it without its data, so it names one `print` of the program.
"""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from cpcompare.checking import evidence, printed
from cpcompare.checking.approach import Approach
from cpcompare.checking.findings import Kind
from cpcompare.checking.judge import shown
from cpcompare.checking.reading import Claim, Item, Place, says_none
from cpcompare.checking.reference import Unknown
from cpcompare.checking.session import Run
from cpcompare.checking.settling import Marked
from cpcompare.core.solutions import Mode

_WORDINGS = 6  # the commonest, which are each tried alone
_LONG = 3  # cells that are no stray number or pair. Nor is an empty list, which counts as so many
_ABRIDGED = re.compile(r"\.\.\.|…|\b(more|first|showing|examples?)\b", re.I)


def doubt(approach: Approach, marks: Sequence[Marked]) -> str | None:
    """A sentence, if the evidence for the reading is too weak to accuse on."""
    reading = approach.fit.reading
    failed = [one for one in marks if one.finding and not one.run.outcome.error]
    if not (failed and reading.is_printed):
        return None
    why = None
    if reading.claim is Claim.NUMBER:
        why = _right_number_too(failed) or _unnamed_number(marks, failed)
    elif reading.shape is not None:
        why = _stray_solutions(approach, failed) or _right_lines_too(approach, marks)
    return why and (
        f"What it prints cannot be read with confidence: {why}. "
        "Return the answer, or print nothing else."
    )


def _right_number_too(failed: Sequence[Marked]) -> str | None:
    lines = {}
    with suppress(Unknown):
        for run in (one.run for one in failed):
            if right := run.case.optimum() if run.case.mode is Mode.BEST else run.case.count():
                lines[right] = printed.line_with(printed.said_once(run.outcome.printed), right)
                if not lines[right]:
                    return None
        if len(lines.keys() - {1}) > 1:
            return f"{shown(lines[max(lines)])} holds the right number, but it prints others too"
    return None


def _unnamed_number(marks: Sequence[Marked], failed: Sequence[Marked]) -> str | None:
    """A number counts if its line calls it the answer, or if such lines are right elsewhere."""

    def line(one: Marked) -> str:
        return printed.line_with(one.run.outcome.printed, one.answer.number)

    if evidence.are_counts([one.run for one in failed], (one.answer.number for one in failed)):
        return None
    right = {(printed.wording(line(one)), one.answer.number) for one in marks if one.passed}
    proven = Counter(words for words, number in right if number not in (None, 0, 1))
    vague = [
        one
        for one in failed
        if one.answer.number is not None
        and proven[printed.wording(line(one))] < 3
        and not printed.names_answer(one.run.outcome.printed, one.answer.number)
    ]
    if 2 * len(vague) <= len(failed):
        return None
    return f"nothing shows that {vague[-1].answer.number} in {shown(line(vague[-1]))} is its answer"


def _stray_solutions(approach: Approach, failed: Sequence[Marked]) -> str | None:
    kinds = {one.finding.kind for one in failed if one.finding}
    texts = [one.run.outcome.printed.strip() for one in failed]
    items = [item for one in failed for item in one.answer.items]
    invalid = [item for item in items if item.fault]
    unproven = not (approach.fit.telling or all(map(says_none, texts)))
    if all(map(_is_unread, failed)) or (unproven and not any(map(_explains_output, failed))):
        return f"no solution can be made out in {shown(texts[-1])}"
    if invalid and approach.fit.telling and all(map(_shows_its_steps, failed)):
        return f"{shown(invalid[-1].given)} may be a remark, or a step on the way to a solution"
    if invalid and all(_only_echoes(approach, one) for one in failed):
        return f"{shown(invalid[-1].given)} may be a number of the instance, said back"
    if kinds == {Kind.MISSING}:
        capped = evidence.is_sample(approach.runs, approach.fit.totals)
        if (capped and _ABRIDGED.search(texts[-1])) or _right_number_too(failed):
            return "it seems to show only some of the solutions that it finds"
    return None


def _is_unread(one: Marked) -> bool:
    """Whether it prints enough for a solution, though none was read and it denies none."""
    text = one.run.outcome.printed.strip()
    silent = one.answer.items or says_none(text.rpartition("\n")[2])
    return not silent and printed.cells(text) > one.run.case.size


def _only_echoes(approach: Approach, one: Marked) -> bool:
    told = approach.session.exam.answers.text(one.run.case.instance).split()
    return all(item.given in told for item in one.answer.items if item.fault)


def _explains_output(one: Marked) -> bool:
    """Whether what was read is long, and is much of the output."""
    read = sum(printed.cells(str(item.given)) or _LONG for item in one.answer.items)
    long = read >= _LONG * len(one.answer.items)
    return long and 3 * read > printed.cells(one.run.outcome.printed)


def _shows_its_steps(one: Marked) -> bool:
    """Whether every invalid solution is unfinished, and a valid one follows if there is any."""

    def length(item: Item) -> int:
        return len(item.solution or ())

    items = one.answer.items
    with suppress(Unknown):
        if (example := one.run.case.example()) and all(item.fault for item in items):
            return False
        whole = len(example or ()) or one.run.case.size
        return all(length(item) < whole for item in items if item.fault)
    return False


def _right_lines_too(approach: Approach, marks: Sequence[Marked]) -> str | None:
    """The lines of one wording may be the answer, and the rest an echo or a remark."""
    if approach.fit.reading.place is Place.SQUARES or approach.fit.reading.stated:
        return None
    runs = [one.run for one in marks]
    lines = [run.outcome.printed.splitlines() for run in runs]
    seen = Counter(words for some in lines for words in dict.fromkeys(map(printed.wording, some)))
    for words, _ in seen.most_common(_WORDINGS * (len(seen) > 1)):
        kept = [[line for line in some if printed.wording(line) == words] for some in lines]
        fit = approach.with_runs(list(map(_printing, runs, kept))).fit
        if fit.telling and not fit.failed and fit.reading.shape is not None:
            sample = max((line for some in kept for line in some), key=len)
            return f"lines such as {shown(sample)} are right, but others read as solutions too"
    return None


def _printing(run: Run, lines: Sequence[str]) -> Run:
    return replace(run, outcome=replace(run.outcome, printed="\n".join(lines)))
