"""Traverse a tree or a graph depth first and breadth first, showing the stack or queue."""

from argparse import ArgumentParser, Namespace

from cpcompare.commands.outputs import Outputs, deliver
from cpcompare.core.errors import InputError
from cpcompare.core.parameters import parsed, whole_number
from cpcompare.core.streams import say
from cpcompare.core.wording import printable
from cpcompare.readers.graphs import read_graph
from cpcompare.readers.named_graphs import named_graph
from cpcompare.readers.source import open_source
from cpcompare.tracing.traversals import Subject, graph_subject, render, tree_subject


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("tree", nargs="?", metavar="TREE", help='a tree in brackets, such as "A(B(D,E),C(F,G))"')
    add("--graph", metavar="NAME", help="a graph by name, such as petersen, grid:3x3 or cycle:7")
    add("--input", metavar="FILE", help="a graph file (- is standard input)")
    add("--input-format", metavar="NAME", help="its format: see 'cpcompare list coloring'")
    add("--seed", metavar="S", default=0, help="for a random graph (default: 0)")
    add("--start", metavar="NAME", help="the vertex to start from (default: the first)")
    add("--max-steps", metavar="N", default=50, help="steps shown in each table (default: 50)")


def run(args: Namespace) -> int:
    most = parsed("max_steps", whole_number(0, 1_000_000), args.max_steps)
    text = render(_subject(args), args.start, most)
    return deliver(Outputs({}, "text"), lambda *_: text)


def _subject(args: Namespace) -> Subject:
    if [args.tree, args.graph, args.input].count(None) != 2:
        raise InputError('give one of a tree such as "A(B,C)", --graph NAME and --input FILE')
    if args.input_format is not None and args.input is None:
        raise InputError("--input-format says how to read a file: give --input too")
    if args.tree is not None:
        return tree_subject(args.tree)
    if args.graph is not None:
        graph = named_graph(args.graph, parsed("seed", whole_number(0, 2**63), args.seed))
    else:
        graph = read_graph(open_source(args.input), args.input_format)
    subject = graph_subject(graph)
    if graph.read_as:
        say(printable(graph.read_as.about(args.input)))
    for warning in graph.warnings:
        say(f"warning: {printable(warning)}")
    return subject
