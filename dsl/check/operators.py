"""Checks the operators that stand between two values."""

from advc.dsl import nodes as n
from advc.dsl.check import expressions, references
from advc.dsl.check.body import Body
from advc.dsl.check.names import find, resolve, resolve_member
from advc.dsl.symbols import Kind, Procedure, Thing
from advc.dsl.types import (
    FLAG,
    NONE,
    NUMBER,
    TEXT,
    UNKNOWN,
    ListOf,
    MapOf,
    Type,
    a,
    comparable,
    describe,
    fits,
    item_of,
    join,
    stored,
)


def binary(body: Body, node: n.Binary) -> Type:
    left, right = expressions.value(body, node.left), expressions.value(body, node.right)
    sign = node.operator
    if sign in ("==", "!="):
        _note_comparison(body, node.left, node.right)
        _note_comparison(body, node.right, node.left)
        return _compared(body, node, left, right)
    if sign in ("in", "not in"):
        _note_comparison(body, node.left, node.right)
        for listed in node.right.items if isinstance(node.right, n.ListLiteral) else ():
            _note_comparison(body, listed, node.left)
        if item := right.key if isinstance(right, MapOf) else item_of(right):
            return _compared(body, node, left, item)
        hint = "swap the two sides" if item_of(left) else "to compare two values, write `==`"
        body.error("wrong-type", node.right.span, f"`in` needs a list or a map, but this is {describe(right)}", hint)
        return FLAG
    if sign in ("+", "-"):
        return sum_type(body, sign, node.left, left, node.right, right)
    if sign == ".." and isinstance(left, Kind) and isinstance(right, Kind):
        message = "`..` needs numbers here: a run of names stands only in a declaration or on a board"
        return body.error(
            "wrong-type", node.span, message, "list them one by one, or give them a kind and write `every`"
        )
    for operand, found in ((node.left, left), (node.right, right)):
        if not fits(found, NUMBER):
            expressions.mismatch(body, operand, found, NUMBER, f"each side of `{sign}`")
            break
    return ListOf(NUMBER) if sign == ".." else NUMBER if sign in ("*", "/", "%") else FLAG


def sum_type(body: Body, sign: str, left_node: n.Expr, left: Type, right_node: n.Expr, right: Type) -> Type:
    """Of `+` and `-`."""
    if left is UNKNOWN or right is UNKNOWN:
        return UNKNOWN
    left, right = stored(left), stored(right)
    if isinstance(left, ListOf):
        if sign == "+" and isinstance(right, ListOf) and (joined := join(left, right)):
            return joined
        if sign == "-" and isinstance(right, ListOf) and comparable(left, right):
            return left
    elif fits(left, NUMBER) or (left is TEXT and sign == "+"):
        if fits(right, left):
            return left
    else:
        return expressions.mismatch(
            body, left_node, left, right if item_of(right) else NUMBER, f"each side of `{sign}`"
        )
    return expressions.mismatch(body, right_node, right, left, f"what follows this `{sign}`")


def _compared(body: Body, node: n.Node, left: Type, right: Type) -> Type:
    if not comparable(left, right):
        hint = None
        if body.program.prelude.player in (left, right):
            hint = "for the player of a thing, write `.player` after it"
        elif TEXT in (left, right) and any(isinstance(side, Kind) for side in (left, right)):
            hint = "name the thing without quotes"
        body.error("never-equal", node.span, f"{describe(left)} can never be {describe(right)}", hint)
    return FLAG


def _note_comparison(body: Body, side: n.Node, other: n.Expr) -> None:
    original = body.program.prelude.original
    other = other.item if isinstance(other, n.Builder) else other
    if isinstance(thing := body.program.meaning(side), Thing) and body.program.meaning(other) is not original:
        body.checker.compared.append((thing, side.span))


def thing_after(body: Body, node: n.Expr, word: str) -> Type:
    """The type of a thing that stands where a kind could."""
    if isinstance(node, n.Name) and node.name not in body.locals and not find(body.checker, body.file, "value", node):
        if node.name in ("self", "it"):
            return expressions.value(body, node)
        resolve(body.checker, body.file, "kind", node, [thing.name for thing in body.program.things])
        return UNKNOWN
    return _thing(body, node, f"{word} needs a kind or a thing after it", "to compare values, write `==`")


def _thing(body: Body, node: n.Expr, demand: str, hint: str | None) -> Type:
    found = expressions.value(body, node)
    if isinstance(found, Kind) or found is UNKNOWN:
        return found
    hint = "write `== none` or `!= none`" if found is NONE else hint
    return body.error("wrong-type", node.span, f"{demand}, but this is {describe(found)}", hint)


def is_(body: Body, node: n.Is) -> Type:
    left = _thing(body, node.value, "`is` is for things", "to compare values, write `==`")
    if left is UNKNOWN:
        return FLAG
    right = references.kind_or_value(body, node.target) or thing_after(body, node.target, "`is`")
    return _compared(body, node, left, right)


def as_(body: Body, node: n.As) -> Type:
    left = _thing(body, node.value, "`as` is for things", None)
    is_thing = not find(body.checker, body.file, "kind", node.kind) and find(
        body.checker, body.file, "value", node.kind
    )
    kind = resolve(body.checker, body.file, "value" if is_thing else "kind", node.kind)
    if not isinstance(kind, Kind):
        if kind:
            body.error("not-a-kind", node.kind.span, f"`{kind.name}` is not a kind", "name a kind after `as`")
        return UNKNOWN
    body.mention(kind)
    _compared(body, node, left, kind)
    return kind


def has(body: Body, node: n.Has) -> Type:
    owner = expressions.value(body, node.value)
    slot = node.slot.name
    if isinstance(owner, Kind):
        is_thing = not owner.member(slot) and find(body.checker, body.file, "value", node.slot)
        member = None if is_thing else resolve_member(body.checker, owner, node.slot)
        if is_thing or (member and not isinstance(member, Procedure)):
            message = f"`has` asks whether a slot is filled, and `{slot}` is no slot of {a(owner.proper.name)}"
            hint = (
                f"to look in a pile or list, write `{slot} in …`"
                if is_thing
                else f"write `{node.value.span.text}.{slot}`"
            )
            body.error("wrong-type", node.span, message, hint)
    elif owner is not UNKNOWN:
        message = f"`has` asks whether a thing's slot is filled, but this is {describe(owner)}"
        body.error("wrong-type", node.span, message, f"write `{slot} in {node.value.span.text}`")
    return FLAG
