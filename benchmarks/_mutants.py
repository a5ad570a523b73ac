"""Every copy of a solver's source that differs from it by one small slip."""

import ast
from collections.abc import Collection, Iterator
from copy import deepcopy
from dataclasses import dataclass

_SWAPS: dict[type, tuple[type, ...]] = {
    ast.Add: (ast.Sub,),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Add,),
    ast.FloorDiv: (ast.Mod,),
    ast.BitAnd: (ast.BitOr,),
    ast.BitOr: (ast.BitAnd,),
    ast.BitXor: (ast.BitOr,),
    ast.LShift: (ast.RShift,),
    ast.RShift: (ast.LShift,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt, ast.GtE),
    ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt, ast.LtE),
    ast.Eq: (ast.NotEq, ast.GtE),
    ast.NotEq: (ast.Eq,),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
}
_NOT_CODE = ("annotation", "returns")


@dataclass(frozen=True)
class Mutant:
    change: str
    source: str


def mutants(source: str, names: Collection[str]) -> Iterator[Mutant]:
    """Mutate these definitions, but not their annotations, docstrings or counting of nodes."""
    tree = ast.parse(source)
    roots = (node for node in tree.body if getattr(node, "name", "") in names)
    for node in (node for root in roots for node in _nodes(root)):
        before = ast.unparse(node).partition("\n")[0]
        for slip in _slips(node):
            after = ast.unparse(slip).partition("\n")[0]
            changed = deepcopy(tree, {id(node): slip})  # the memo stands the slip in for the node
            yield Mutant(
                f"line {getattr(node, 'lineno', 0)}: {before} -> {after}", ast.unparse(changed)
            )


def _nodes(node: ast.AST) -> Iterator[ast.AST]:
    for name, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            counts = isinstance(child, ast.If) and ast.unparse(child.test) == "visit"
            is_text = isinstance(child, ast.Expr) and isinstance(child.value, ast.Constant)
            if isinstance(child, ast.AST) and not (counts or is_text or name in _NOT_CODE):
                yield child
                yield from _nodes(child)


def _slips(node: ast.AST) -> Iterator[ast.AST]:
    if isinstance(node, ast.BinOp | ast.AugAssign | ast.BoolOp):
        for other in _SWAPS.get(type(node.op), ()):
            yield _with(node, op=other())
    match node:
        case ast.Compare(ops=ops):
            for at, op in enumerate(ops):
                for other in _SWAPS.get(type(op), ()):
                    yield _with(node, ops=[*ops[:at], other(), *ops[at + 1 :]])
        case ast.BoolOp(values=values):
            for at in range(len(values)):
                yield _with(node, values=values[:at] + values[at + 1 :])
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.UnaryOp(operand=operand) | ast.Call(func=ast.Name(id="tuple"), args=[operand]):
            yield operand
        case ast.Call(func=ast.Name(id="range"), args=[*first, last]):
            yield _with(node, args=[*first, ast.BinOp(last, ast.Sub(), ast.Constant(1))])
            if not first:
                yield _with(node, args=[ast.Constant(1), last])
        case ast.Expr() | ast.Assign() | ast.AugAssign() | ast.Return(value=None) | ast.Continue():
            yield ast.Pass()


def _with(node: ast.AST, **fields: object) -> ast.AST:
    changed = deepcopy(node)
    vars(changed).update(fields)
    return changed
