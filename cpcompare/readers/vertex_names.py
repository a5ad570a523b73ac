"""From edges between the labels that a file uses to a graph."""

from collections.abc import Mapping, Sequence

from cpcompare.readers.columns import MISSING
from cpcompare.readers.decimals import is_number
from cpcompare.readers.edges import Graph, GraphSheet
from cpcompare.readers.sheet import quote

Pair = tuple[int, str, str]  # an edge's line and its ends as they are written


def graph_of_labels(
    sheet: GraphSheet, pairs: Sequence[Pair], listed: Mapping[str, int] | None = None
) -> Graph:
    """Make the graph whose vertices are the labels that occur, in order if they are numbers.

    `listed` gives the line of each vertex, in a format that has one for each.
    """
    lines = dict(listed or {})
    for line, *ends in pairs:
        for end in ends:
            if not end or (end not in lines and MISSING.fullmatch(end) and not sheet.by_networkx):
                raise sheet.error(line, "an end of this edge is missing")
            lines.setdefault(end, line)
    numerals = filter(is_number, lines)
    values = {label: sheet.number(lines[label], label, "the vertex") for label in numerals}
    whole = {label: value for label, value in values.items() if isinstance(value, int)}
    numbers = sorted(set(whole.values()))
    # A person may spell one number in two ways, but a program does not.
    if len(lines) == len(numbers if sheet.by_networkx else whole):
        position = {number: i for i, number in enumerate(numbers)}
        index = {label: position[number] for label, number in whole.items()}
        names = list(map(str, numbers))
        if numbers[-1] - min(numbers[0], 1) >= len(numbers) and not listed:
            sheet.warn(
                None,
                f"only the {len(numbers):,} numbers that occur are vertices: to keep the unused "
                "ones too, put the number of vertices on the first line",
            )
    else:
        names = list(lines)
        index = {label: i for i, label in enumerate(names)}
        if not sheet.by_networkx:
            _check_names(sheet, lines, whole)
    return sheet.simple_graph(names, [(line, index[u], index[v]) for line, u, v in pairs])


def _check_names(sheet: GraphSheet, lines: dict[str, int], whole: dict[str, int]) -> None:
    """Point out the names that look like slips."""
    if 2 * len(whole) > len(lines):
        label = next(label for label in lines if label not in whole)
        raise sheet.error(lines[label], f"the vertex {quote(label)} is not a number as others are")
    folded: dict[str, str] = {}
    for label, line in lines.items():
        if label.endswith(":") and label[:-1] in lines:
            raise sheet.error(line, f"{quote(label)} begins a list of neighbours, and is no vertex")
        if (twin := folded.setdefault(label.casefold(), label)) != label:
            sheet.warn(line, f"{quote(twin)} and {quote(label)} are read as two vertices")
