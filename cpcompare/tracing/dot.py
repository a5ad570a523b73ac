"""Trees in Graphviz's DOT language, one cluster each."""

from collections.abc import Iterator, Sequence

from cpcompare.reporting.shapes import GREY, RED, one_line
from cpcompare.tracing.layout import caption
from cpcompare.tracing.legend import LOOKS, kinds_in, notes_on, number_color
from cpcompare.tracing.recording import Kind
from cpcompare.tracing.words import Words


def render(title: str, searches: Sequence[Words]) -> str:
    lines = [
        f"label={_quoted(title)}; labelloc=t; fontname=Helvetica; fontsize=18; ordering=out",
        "node [fontname=Helvetica, fontsize=12, style=filled, width=0.45, height=0.45, margin=0]",
        f'edge [fontname=Helvetica, fontsize=11, arrowhead=none, color="{GREY}"]',
    ]
    for k, words in enumerate(searches):
        heading = _quoted(words.recording.title, words.summary(), words.stopped())
        lines += _cluster(str(k), heading, _tree(words, f"t{k}_"))
    kinds = kinds_in(words.recording for words in searches)
    lines += _cluster("legend", _quoted(*notes_on(searches)), _legend(kinds))
    return "digraph search {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


def _quoted(*lines: str) -> str:
    """A label that stays text: Graphviz reads backslashes and entities even between quotes."""
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
    return '"' + "\\n".join(one_line(line).translate(escapes) for line in lines if line) + '"'


def _cluster(name: str, heading: str, statements: Iterator[str]) -> Iterator[str]:
    yield f"subgraph cluster_{name} {{"
    yield f'  label={heading}; fontsize=13; color="{GREY}"'
    yield from (f"  {statement}" for statement in statements)
    yield "}"


def _look(kind: Kind, text: str) -> str:
    look = LOOKS[kind]
    if kind is Kind.REJECTED:
        return f'label="{look.symbol}", shape=plain, style=solid, fontsize=20, fontcolor="{RED}"'
    dashed = ', style="filled,dashed"' * (kind is Kind.LIVE)
    colors = f'color="{look.rim}", fillcolor="{look.fill}", fontcolor="{number_color(kind)}"'
    return f"label={_quoted(text)}, shape={look.dot_shape}, {colors}{dashed}"


def _tree(words: Words, prefix: str) -> Iterator[str]:
    for node in words.recording.nodes:
        yield f"{prefix}{node.born} [{_look(node.kind, str(node.number))}]"
        said = caption(words, node, False)
        if node.parent:
            label = _quoted(words.assignment(node), said)
            dotted = f', style=dotted, fontcolor="{RED}"' * (node.kind is Kind.REJECTED)
            yield f"{prefix}{node.parent.born} -> {prefix}{node.born} [label={label}{dotted}]"
        elif said:
            yield f"{prefix}{node.born} [label={_quoted('1', said)}]"


def _legend(kinds: Sequence[Kind]) -> Iterator[str]:
    for k, kind in enumerate(kinds):
        look = LOOKS[kind]
        yield f"key{k} [{_look(kind, '')}]"
        text = _quoted(f"{look.name}: {look.meaning}")
        yield f"meaning{k} [label={text}, shape=plaintext, style=solid]"
        if k:
            yield f"key{k - 1} -> key{k} [style=invis]"
            yield f"meaning{k - 1} -> meaning{k} [style=invis]"
