"""Checks names and dots: what each stands for, and its type."""

from advc.dsl import nodes as n
from advc.dsl.builtins import BUILTINS, Builtin
from advc.dsl.check import builtin_calls, expressions
from advc.dsl.check.body import Body
from advc.dsl.check.names import find, resolve, resolve_member
from advc.dsl.symbols import Field, Kind, Local, Member, Namespace, Pile, Procedure, Scene, Symbol, Thing
from advc.dsl.types import NONE, SCENE, UNKNOWN, PileOf, Type, describe, item_of

_ONLY_IN = {
    "self": "`self` exists only inside a kind or a thing",
    "it": "`it` exists only after `where` and `sorted by`",
    "result": "`result` exists only in an `after` hook on a procedure that gives one",
}


def name(body: Body, node: n.Name, last_hint: str | None = None) -> Type:
    word = node.name
    if local := body.local(word):
        body.program.meanings[node] = local
        return body.narrowed.get(local, local.type)
    if body.in_test and (builtin := BUILTINS.get(word)) and builtin.for_tests and builtin.parameters is None:
        body.program.meanings[node] = builtin
        return type_of(body, builtin, node)
    if not find(body.checker, body.file, "value", node):
        if word in _ONLY_IN and (word != "result" or body.routine.role == "rule"):
            return body.error("misplaced", node.span, _ONLY_IN[word], "name the thing or the value that you mean")
        if hint := _nearly_in_reach(body, word):
            return body.error("unknown-name", node.span, f"nothing is called `{word}`", hint)
    symbol = resolve(body.checker, body.file, "value", node, body.locals, last_hint)
    return type_of(body, symbol, node) if symbol else UNKNOWN


def _nearly_in_reach(body: Body, word: str) -> str | None:
    if (me := body.locals.get("self")) and isinstance(me.type, Kind) and me.type.member(word):
        return f"write `self.{word}`"
    rule = body.program.rules.get(body.routine.node)
    if rule and rule.procedure and any(parameter.name == word for parameter in rule.procedure.parameters):
        return f"list it after the procedure's name: `{rule.procedure.name}({word})`"
    return None


def names_a_file(body: Body, node: n.Dot, namespace: Namespace) -> bool:
    """Whether this is `stem.name`. A value's member comes before that reading."""
    if not isinstance(node.owner, n.Name):
        return False
    stem, scope = node.owner.name, body.checker.scope(body.file)
    local = body.locals.get(stem)
    values = [local] if local else scope.find("value", stem)
    if not values:
        return scope.has_stem(stem)
    if not find(body.checker, body.file, namespace, node):
        return False
    value = values[0]
    owner = body.narrowed.get(value, value.type) if isinstance(value, Local) else value
    owner = body.checker.type_of(owner) if isinstance(owner, Field) else owner
    return not (isinstance(owner, Kind) and owner.member(node.name.name))


def dot(body: Body, node: n.Dot) -> Type:
    if names_a_file(body, node, "value"):
        symbol = resolve(body.checker, body.file, "value", node)
        return type_of(body, symbol, node) if symbol else UNKNOWN
    found = member(body, node.owner, node.name)
    if found is body.program.prelude.original:
        return body.program.types[node.owner]
    return type_of(body, found, node) if found else UNKNOWN


def member(body: Body, owner: n.Expr, wanted: n.Name) -> Member | None:
    of = expressions.value(body, owner)
    if isinstance(of, Kind):
        return resolve_member(body.checker, of, wanted)
    if of is UNKNOWN:
        body.report.follow_on()
        return None
    hint = None
    if item_of(of):
        procedure = BUILTINS.get({"length": "count", "size": "count"}.get(wanted.name, wanted.name))
        hint = f"write `{procedure.name}({owner.span.text})`" if procedure else "go through it with `for`"
    message = f"`{owner.span.text}` is {describe(of)}, which has no `{wanted.name}`"
    body.error("unknown-field", wanted.span, message, hint if of is not NONE else "name a thing")
    return None


def type_of(body: Body, symbol: Symbol, node: n.Ref) -> Type:
    """Of a value that has been found, noting that the routine reads it."""
    body.mention(symbol)
    if isinstance(symbol, Member):
        note_read(body, symbol, node)
    match symbol:
        case Field():
            return body.checker.type_of(symbol)
        case Pile():
            return PileOf(symbol.kind) if symbol.kind else UNKNOWN
        case Thing():
            return UNKNOWN if symbol.unsure else symbol
        case Scene():
            body.checker.scene_values.add(symbol)
            return SCENE
        case Builtin():
            return builtin_calls.plain_type(body, symbol.result)
        case Procedure():
            message = f"`{symbol.name}` is a procedure, and must be called"
            return body.error("missing-call", node.span, message, f"write `{node.span.text}()`")
    return UNKNOWN


def note_read(body: Body, read: Member, node: n.Expr) -> None:
    owner = body.program.meaning(node.owner) if isinstance(node, n.Dot) and read.owner else None
    of_self = isinstance(owner, Local) and owner.name == "self"
    if body.routine.role in ("start", "formula", "procedure") and (
        not read.owner or of_self or isinstance(owner, Thing)
    ):
        reads = body.checker.reads.setdefault(body.routine, [])
        reads.append((read, owner if isinstance(owner, Thing) else None, of_self))


def kind_or_value(body: Body, node: n.Expr) -> Kind | None:
    """After `is`, `as` and `new`, where a kind comes first. Gives None if it is no kind, without checking it."""
    if not isinstance(node, n.Name | n.Dot):
        return None
    if isinstance(node, n.Dot) and not names_a_file(body, node, "kind"):
        return None
    if not find(body.checker, body.file, "kind", node):
        return None
    kind = resolve(body.checker, body.file, "kind", node)
    if isinstance(node, n.Name) and node.name in body.locals:
        message = f"`{node.name}` is both a kind and a local here"
        body.error("ambiguous-name", node.span, message, "give the local another name")
        kind = None
    if isinstance(kind, Kind):
        body.mention(kind)
        return kind
    return Kind("", None, None, body.program.prelude.thing, unsure=True)
