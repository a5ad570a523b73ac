"""Reports made by hand, for testing what draws them."""

from cpcompare.comparing.report import Report
from cpcompare.comparing.results import Comparison, Result
from cpcompare.core.settings import Settings
from cpcompare.core.status import Status, Verdict
from cpcompare.core.values import Mode


def ok(solver, seconds, nodes=None, **fields):
    fields = {"count": 2, "samples": (0.9 * seconds, seconds, 1.2 * seconds)} | fields
    return Result(solver, Status.OK, seconds=seconds, nodes=nodes, **fields)


def comparison(results, instance=None, **fields):
    instance = {"n": 4} if instance is None else instance
    title = ", ".join(f"{name}={value}" for name, value in instance.items())
    usual = {"problem": "queens", "mode": Mode.COUNT, "verdict": Verdict.AGREE, "title": title}
    return Comparison(instance=instance, published=None, results=tuple(results), **usual | fields)


def report(*comparisons, verdict=Verdict.AGREE, **fields):
    return Report(verdict, comparisons, settings=Settings(timeout=2.0), **fields)


def sweep(results_at, sizes=range(4, 10), **fields):
    return report(*(comparison(results_at(n), {"n": n}, swept=("n",)) for n in sizes), **fields)


def many(results_at, count=4):
    instances = ({"input": "puzzles.txt", "instance": k} for k in range(1, count + 1))
    return report(*(comparison(results_at(case["instance"]), case) for case in instances))
