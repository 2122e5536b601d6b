"""Lowers calls of procedures and built-ins. A pure call is a closure; any other pushes a frame."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from advc.dsl import nodes as n
from advc.dsl.builtins import Builtin, Site
from advc.dsl.limits import CALL_DEPTH
from advc.dsl.source import Span
from advc.dsl.symbols import Procedure
from advc.dsl.types import ListOf, MapOf, Type
from advc.dsl.values import Value, empty_value, weigher
from advc.engine import bounds, fields, hooks
from advc.engine.frames import DEPTH, RESUME, WAIT, Closure, Code, Frame, Step
from advc.engine.layout import is_watched
from advc.engine.lower import dice, expressions, references, tests
from advc.engine.lower.lowering import Flawed, Lowering, packed

if TYPE_CHECKING:
    from advc.engine.machine import Machine

_Finder = Callable[["Machine", tuple[Value, ...]], Code]
"""Gives the code to call, which may depend on the thing that is the first input."""


def call(lowering: Lowering, node: n.Call) -> Closure:
    binding = lowering.program.calls.get(node)
    if binding is None:
        raise Flawed
    callee = binding.callee
    if isinstance(callee, Builtin):
        return _builtin(lowering, node, callee, binding.arguments)
    if callee is lowering.program.prelude.roll:
        return dice.roll(lowering, 1, expressions.value(lowering, binding.arguments[0][1]), node.span)
    inputs = _inputs(lowering, node, callee, binding.arguments)
    if is_watched(callee):
        watch, span = lowering.runtime.watches[callee], node.span
        return _awaited(
            lowering,
            lambda machine, frame: hooks.begin(machine, watch, frame[DEPTH] + 1, span, inputs(machine, frame)),
            callee.result,
        )
    codes = lowering.library.definitions[callee]
    find: Code | _Finder = (lambda machine, given: codes[machine.cells[given[0]]]) if callee.owner else codes[None]
    return _invoke(lowering, find, inputs, callee.pure, callee.result, node.span)


def _invoke(
    lowering: Lowering, find: Code | _Finder, inputs: Closure, pure: bool, of: Type | None, span: Span
) -> Closure:
    known = find if isinstance(find, Code) else None

    def work_out(machine: Machine, frame: Frame) -> Value:
        given = inputs(machine, frame)
        return fields.work_out(machine, known or find(machine, given), frame[DEPTH] + 1, span, given)  # type: ignore[operator]

    def push(machine: Machine, frame: Frame) -> None:
        given, depth = inputs(machine, frame), frame[DEPTH] + 1
        code = known or find(machine, given)  # type: ignore[operator]
        machine.steps -= code.weight
        if machine.steps < 0 or depth > CALL_DEPTH:
            raise bounds.overrun(machine, span)
        machine.stack.append([code.run, code, depth, span, *given, *code.blanks])

    return work_out if pure else _awaited(lowering, push, of)


def _awaited(lowering: Lowering, start: Closure, of: Type | None) -> Closure:
    """`start` pushes a frame, which leaves a result of that type when it ends."""
    slot = lowering.spare(of) if of else 0

    def link(then: Step) -> Step:
        resume = _receiving(slot, then) if slot else then

        def step(machine: Machine, frame: Frame) -> None:
            frame[RESUME] = resume
            start(machine, frame)

        return step

    lowering.links.append(link)
    return lowering.read(slot) if slot else lowering.constant(None)


def _receiving(slot: int, then: Step) -> Step:
    def step(machine: Machine, frame: Frame) -> Step:
        frame[slot] = machine.result
        return then

    return step


def _inputs(lowering: Lowering, node: n.Call, callee: Procedure, arguments: list[tuple[int, n.Expr]]) -> Closure:
    """Gives the thing, if it is a thing's procedure, and a value for each parameter. Defaults come after the rest."""
    owner = [node.callee] if callee.owner and isinstance(node.callee, n.Dot) else []
    types = [*(dot and lowering.type(dot.owner) for dot in owner), *(p.type for p in callee.parameters)]
    positions = [0] * len(owner) + [position + len(owner) for position, _ in arguments]
    written = [*(dot.owner for dot in owner), *(argument for _, argument in arguments)]
    values = expressions.operands(lowering, written, [types[position] for position in positions])
    for dot in owner:
        values[0] = references.somebody(lowering, dot.owner, values[0], dot.name)
    given = dict(zip(positions, values, strict=True))
    missing = [(at, p.default) for at, p in enumerate(callee.parameters, len(owner)) if at not in given and p.default]
    plain = {at: default.value for at, default in missing if isinstance(default.value, n.Constant)}
    given |= {position: lowering.constant(constant.value) for position, constant in plain.items()}
    if positions == sorted(positions) and len(plain) == len(missing):
        return packed(lowering, [given[position] for position in range(len(types))])
    order = _Order(lowering, in_steps=not all(default.pure for _, default in missing))
    given = {position: order.first(value, types[position]) for position, value in given.items()}
    for position, default in missing:
        if position not in given:
            earlier = packed(lowering, [given[before] for before in range(position)])
            value = _invoke(lowering, lowering.library.code[default], earlier, default.pure, types[position], node.span)
            given[position] = order.first(value, types[position])
    return order.then(packed(lowering, [given[position] for position in range(len(types))]))


class _Order:
    """Works arguments out in the order written, where that is not the order of the parameters."""

    def __init__(self, lowering: Lowering, in_steps: bool) -> None:
        self._lowering, self._in_steps = lowering, in_steps
        self._early: list[tuple[int, Closure]] = []

    def first(self, value: Closure, of: Type | None) -> Closure:
        if self._in_steps:
            return self._lowering.keep(value, of)
        self._early.append((slot := self._lowering.spare(of), value))
        return self._lowering.read(slot)

    def then(self, rest: Closure) -> Closure:
        early = self._early

        def in_order(machine: Machine, frame: Frame) -> Value:
            for slot, value in early:
                frame[slot] = value(machine, frame)
            return rest(machine, frame)

        return in_order if early else rest


def _builtin(lowering: Lowering, node: n.Call, builtin: Builtin, arguments: list[tuple[int, n.Expr]]) -> Closure:
    sorts = [sort for _, sort in builtin.parameters or ()]
    written = [argument for _, argument in arguments]
    if sorts == ["scene or call"]:
        return tests.run(lowering, written[0])
    if sorts == ["procedure"]:
        values, types = [lowering.constant(lowering.program.meaning(written[0]))], []
    else:
        wanted = [lowering.program.types[item] if sorts[at] == "pile" else None for at, item in arguments]
        values, types = expressions.operands(lowering, written, wanted), [lowering.type(item) for item in written]
    if sorts[0] in ("numbers", "texts", "things") and not isinstance(types[0], ListOf):
        values, types = [packed(lowering, values)], [ListOf(types[0])]
    elif (positions := [position for position, _ in arguments]) != sorted(positions):
        order = _Order(lowering, in_steps=False)
        values = [order.first(value, of) for value, of in zip(values, types, strict=True)]
        values, types = ([items[positions.index(at)] for at in sorted(positions)] for items in (values, types))  # type: ignore[assignment,index]
        values[0] = order.then(values[0])
    invoke = pure_builtin(lowering, builtin, node, values, types)
    if not builtin.effect:
        return invoke
    slot = lowering.spare(lowering.type(node))

    def link(then: Step) -> Step:
        receive = _receiving(slot, then)

        def step(machine: Machine, frame: Frame) -> Step | None:
            frame[RESUME] = receive
            if (value := invoke(machine, frame)) is WAIT:
                return None
            frame[slot] = value
            return then

        return step

    lowering.links.append(link)
    return lowering.read(slot)


def pure_builtin(
    lowering: Lowering, builtin: Builtin, node: n.Expr, values: Sequence[Closure], types: Sequence[Type]
) -> Closure:
    """Calls its code, and does no more."""
    walked = next(
        (ListOf(of.key) if isinstance(of, MapOf) else of for of in types if isinstance(of, ListOf | MapOf)), None
    )
    site = Site(node.span, tuple(types), empty_value(lowering.type(node)), (walked and weigher(walked)) or len)
    code = builtin.code
    match values:
        case [only]:
            return lambda machine, frame: code(machine, site, only(machine, frame))
        case [first, second]:
            return lambda machine, frame: code(machine, site, first(machine, frame), second(machine, frame))
    given = packed(lowering, values)
    return lambda machine, frame: code(machine, site, *given(machine, frame))
