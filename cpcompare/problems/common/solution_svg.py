"""One solution, drawn alone."""

from cpcompare.core.problem import Instance, Problem
from cpcompare.core.solutions import Solution
from cpcompare.problems.common.scene import scene_of
from cpcompare.reporting.shapes import document, stacked


def solution_svg(problem: Problem, instance: Instance, solution: Solution) -> str | None:
    """An `<svg>` element that needs no CSS and no ids, so it can stand alone or in a page.

    None if the problem has no scene, the instance is too large, or the solution is not valid.
    """
    scene = scene_of(problem, instance)
    scene.prepare()
    if scene.size is None or problem.check(tuple(solution), instance) is not None:
        return None
    shapes = [*scene.backdrop(), *scene.state(scene.path_to(tuple(solution)))]
    return document(stacked(shapes), scene.size, f"A solution of {problem.name}, {instance.title}")
