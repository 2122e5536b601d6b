"""The effect objects: frozen data, each with its place in the source.

Nodes compare by identity, so that the checker can keep what it learns of one in a table. The span of a node that
opens a block covers its heading only.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeVar, dataclass_transform

from advc.dsl.source import Span

_T = TypeVar("_T")


@dataclass_transform(eq_default=False, frozen_default=True)
def node(cls: type[_T]) -> type[_T]:
    return dataclass(frozen=True, slots=True, eq=False, repr=False)(cls)


@node
class Node:
    span: Span

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.span.text!r}>"


@node
class Broken(Node):
    """Stands where the parser has already reported a mistake."""


# ---------------------------------------------------------------- expressions


@node
class Name(Node):
    """Every name in the source is one of these, where it is declared and where it is used; so are `self` and `it`."""

    name: str


@node
class Constant(Node):
    value: int | bool | None


@node
class Dice(Node):
    count: int
    sides: int


@node
class Text(Node):
    """Quoted text or a paragraph of prose: fixed words, and the expressions that are filled in between them."""

    parts: tuple[str | Expr, ...]

    @property
    def words(self) -> str:
        return "".join(part if isinstance(part, str) else " " for part in self.parts)


@node
class Dot(Node):
    """A member of a thing, or a name in another file."""

    owner: Expr
    name: Name


@node
class Index(Node):
    owner: Expr
    index: Expr


@node
class Argument(Node):
    name: Name | None
    value: Expr


@node
class Call(Node):
    callee: Expr
    arguments: tuple[Argument, ...]


@node
class Several(Node):
    """`3 of x`, in a list."""

    count: Expr
    value: Expr


@node
class ListLiteral(Node):
    items: tuple[Expr | Several, ...]


@node
class MapLiteral(Node):
    pairs: tuple[tuple[Expr, Expr], ...]


@node
class Each(Node):
    """`for name in items`, in a list builder, an option, a modifier or a loop."""

    name: Name
    items: Expr


@node
class Builder(Node):
    item: Expr
    loops: tuple[Each, ...]
    condition: Expr | None


@node
class Conditional(Node):
    branches: tuple[tuple[Expr, Expr], ...]
    otherwise: Expr | None


@node
class Sift(Node):
    """`where` or `sorted` by: `each` is worked out with `it` as the item."""

    operator: str
    items: Expr
    each: Expr


@node
class Logic(Node):
    operator: str
    left: Expr
    right: Expr


@node
class Binary(Node):
    """A comparison, `in`, `not in`, `..` or arithmetic."""

    operator: str
    left: Expr
    right: Expr


@node
class Unary(Node):
    operator: str
    operand: Expr


@node
class Is(Node):
    value: Expr
    target: Expr
    negated: bool


@node
class Has(Node):
    value: Expr
    slot: Name


@node
class As(Node):
    value: Expr
    kind: Ref


@node
class Every(Node):
    kind: Ref


@node
class New(Node):
    target: Expr


@node
class TypeOf(Node):
    """`list of T`, `map of K to V` or `pile of KIND`."""

    container: str
    arguments: tuple[TypeName, ...]


Ref = Name | Dot
TypeName = Ref | TypeOf
Expr = (
    Name | Constant | Dice | Text | Dot | Index | Call | ListLiteral | MapLiteral | Builder | Conditional | Sift
    | Logic | Binary | Unary | Is | Has | As | Every | New | Broken
)  # fmt: skip

# ---------------------------------------------------------------- rules


@node
class Once(Node):
    per: Ref | None


@node
class Wanted(Node):
    """A parameter that a hook or an `until` lists, and what it is called there."""

    parameter: Name
    alias: Name | None


@node
class Hook(Node):
    once: Once | None
    when: str
    procedure: Ref
    wanted: tuple[Wanted, ...]
    condition: Expr | None
    body: Block


@node
class Modify(Node):
    target: Expr
    operator: str
    value: Expr
    loops: tuple[Each, ...]
    condition: Expr | None


Rule = Hook | Modify

# ---------------------------------------------------------------- statements


@node
class Say(Node):
    text: Text


@node
class Let(Node):
    name: Name
    type: TypeName | None
    value: Expr


@node
class Assign(Node):
    target: Expr
    operator: str
    value: Expr


@node
class Do(Node):
    call: Expr


@node
class If(Node):
    branches: tuple[tuple[Expr, Block], ...]
    otherwise: Block | None


@node
class Else(Node):
    """An `else` line, until the parser has joined it to its `if` or `ask`."""

    condition: Expr | None
    body: Block


@node
class For(Node):
    each: Each
    condition: Expr | None
    body: Block


@node
class While(Node):
    condition: Expr
    body: Block


@node
class Repeat(Node):
    times: Expr | None
    body: Block


@node
class Jump(Node):
    """`break`, `continue` or `cancel`."""

    word: str


@node
class Return(Node):
    value: Expr | None


@node
class Leave(Node):
    procedure: Ref
    value: Expr | None


@node
class Exit(Node):
    """`go`, `retry`, `win` or `lose`."""

    word: str
    target: Expr | None


@node
class Put(Node):
    things: Expr
    on_top: bool
    pile: Expr


@node
class Row(Node):
    low: int
    high: int | None
    """None for `6+`."""
    body: Block


@node
class Table(Node):
    value: Expr
    rows: tuple[Row | Broken, ...]


@node
class Option(Node):
    once: Once | None
    default: bool
    name: Name | None
    label: Text
    loops: tuple[Each, ...]
    condition: Expr | None
    body: Block


@node
class Ask(Node):
    who: Expr | None
    prompt: Text
    options: tuple[Option | Broken, ...]
    otherwise: Block | None


@node
class Until(Node):
    next: bool
    procedure: Ref
    wanted: tuple[Wanted, ...]
    when: str
    condition: Expr | None
    rules: tuple[Rule | Broken, ...]


@node
class Expect(Node):
    condition: Expr


Statement = (
    Say | Let | Assign | Do | If | For | While | Repeat | Jump | Return | Leave | Exit | Put | Table | Ask | Until
    | Hook | Expect | Broken
)  # fmt: skip
Block = tuple[Statement, ...]

# ---------------------------------------------------------------- members and declarations


@node
class Var(Node):
    lasting: bool
    name: Name
    label: Text | None
    type: TypeName | None
    value: Expr | None


@node
class Formula(Node):
    name: Name
    label: Text | None
    type: TypeName | None
    value: Expr


@node
class Pile(Node):
    name: Name
    label: Text | None
    kind: Ref
    flags: tuple[Name, ...]
    value: Expr | None


@node
class Parameter(Node):
    name: Name
    type: TypeName
    default: Expr | None


@node
class Procedure(Node):
    name: Name
    parameters: tuple[Parameter, ...]
    result: TypeName | None
    phrase: Text | None
    body: Block | None


@node
class Value(Node):
    """`name = value`, for a member that exists."""

    name: Name
    value: Expr


@node
class Filling(Node):
    """`slot:`, with either statements or the rows of a table."""

    name: Name
    body: Block
    rows: tuple[Row | Broken, ...]


@node
class TableSlot(Node):
    name: Name
    low: int
    high: int
    phrase: Text | None
    rows: tuple[Row | Broken, ...]


@node
class Require(Node):
    condition: Expr
    message: Text


@node
class WhileIn(Node):
    pile: Name
    rules: tuple[Rule | Broken, ...]


Member = Var | Formula | Pile | Procedure | Value | Filling | TableSlot | Require | Say | WhileIn | Rule | Broken


@node
class Run(Node):
    """`f1..f24`."""

    first: Name
    last: Name


@node
class Use(Node):
    target: Name | Text


@node
class Adventure(Node):
    name: Name
    title: Text | None
    members: tuple[Member, ...]


@node
class Setting(Node):
    """The declaration `option name "label" from choices`."""

    name: Name
    label: Text | None
    choices: Expr


@node
class Kind(Node):
    name: Name
    parent: Ref | None
    members: tuple[Member, ...]


@node
class Thing(Node):
    kind: Ref
    name: Name | Run
    title: Text | None
    members: tuple[Member, ...]


@node
class Extend(Node):
    target: Ref
    members: tuple[Member, ...]


@node
class Scene(Node):
    name: Name
    title: Text | None
    body: Block


@node
class Path(Node):
    stops: tuple[Ref | Run, ...]
    two_way: tuple[bool, ...]
    """For each arrow between two stops."""


@node
class Grid(Node):
    """One `|` row of a board; None is a gap."""

    cells: tuple[Name | None, ...]


@node
class Board(Node):
    name: Name
    title: Text | None
    lines: tuple[Path | Grid | Broken, ...]


@node
class PlayerCount(Node):
    count: int
    word: Name


@node
class Test(Node):
    title: Text
    settings: tuple[PlayerCount | Value, ...]
    body: Block


Declaration = (
    Use | Adventure | Var | Setting | Formula | Pile | Kind | Thing | Extend | Procedure | Scene | Rule | Board | Test
    | Broken
)  # fmt: skip


def children(parent: Node) -> list[Node]:
    """The nodes directly inside one, in the order of its fields."""
    found: list[Node] = []
    waiting: list[Any] = [getattr(parent, name) for name in reversed(parent.__match_args__)]
    while waiting:
        value = waiting.pop()
        if isinstance(value, Node):
            found.append(value)
        elif isinstance(value, tuple):
            waiting += reversed(value)
    return found


def walk(*roots: Node) -> Iterator[Node]:
    """These nodes and all inside them, from top to bottom."""
    waiting = list(reversed(roots))
    while waiting:
        current = waiting.pop()
        yield current
        waiting += reversed(children(current))


def extent(root: Node) -> Span:
    """The span of a node with its blocks."""
    return Span(root.span.source, root.span.start, max(inner.span.end for inner in walk(root)))


def last_name(ref: Ref) -> Name:
    """The name that a plain or dotted reference ends in."""
    return ref if isinstance(ref, Name) else ref.name
