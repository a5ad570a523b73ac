"""Figures taken through the product itself, so that every answer timed is also checked."""

from typing import Any

import cpcompare


def comparisons(problem: str, solvers: str, **options: Any) -> list[dict[str, Any]]:
    """One comparison per instance, as JSON holds it. A wrong answer ends the benchmark."""
    report = cpcompare.compare(problem, solvers=solvers, **options).to_dict()
    if report["verdict"] == "disagree":
        raise RuntimeError(f"{solvers} disagree on {problem} with {options}")
    found: list[dict[str, Any]] = report["comparisons"]
    return found


def seconds(problem: str, solvers: str, **options: Any) -> list[float]:
    """Each solver's time to build and solve, summed over the instances. All must finish."""
    totals = dict.fromkeys(solvers.split(","), 0.0)
    for comparison in comparisons(problem, solvers, **({"timeout": 120} | options)):
        for result in comparison["results"]:
            if result["status"] != "ok":
                raise RuntimeError(f"{result['solver']} on {problem}: {result['status']}")
            totals[result["solver"]] += result["seconds"]
    return list(totals.values())
