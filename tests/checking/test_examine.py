"""`examine` judges through the adapter that it is given, and guesses nothing."""

from contextlib import closing
from dataclasses import replace

from cpcompare.checking.adapter import Adapter, AnswerPlace, Call, Claim, Reading
from cpcompare.checking.examine import examine
from cpcompare.checking.plan import make_check_plan
from cpcompare.checking.runner import CaseRunner
from cpcompare.checking.submission.outcome import Entry, Slot
from cpcompare.checking.submission.processes import PythonWorker
from cpcompare.checking.submission.python_file import PythonFile
from cpcompare.problems import load

CODE = "def f(row):\n    return (1, 0, 0, 2, 10, 4)[row - 1], 7\n"  # OEIS A000170, and a constant


def test_the_adapter_alone_decides_what_is_judged_and_whether_a_fault_counts():
    plan = make_check_plan(load("queens"), {"n": "4..6"}, None, {})
    call = Call(Entry(("f",), (Slot("row"),)), ((Slot("row"), "n"),))
    right, wrong = (
        Adapter(call, Reading(AnswerPlace.RETURNED, Claim.NUMBER, part=i)) for i in (0, 1)
    )
    with closing(plan), closing(PythonWorker(PythonFile("f.py", CODE), 2048)) as worker:
        verdicts = [
            examine("f.py", CaseRunner(plan, worker), plan.suites[0], adapter).verdict
            for adapter in (right, wrong, replace(wrong, doubt="It may be misread."))
        ]
    assert verdicts == ["agree", "disagree", "inconclusive"]
