"""Lowers prose, prompts and labels only once somebody looks at them: bots play most games without."""

from __future__ import annotations

from typing import TYPE_CHECKING

from advc.dsl import nodes as n
from advc.engine.frames import Closure, Frame, Step
from advc.engine.lower import expressions
from advc.engine.lower.lowering import Lowering

if TYPE_CHECKING:
    from advc.engine.machine import Machine


class Prose:
    """Gives a text, like a closure. It works on a copy of the frame, with room for slots of its own."""

    __slots__ = ("_blanks", "_lowering", "_text", "_weight", "node")

    def __init__(self, lowering: Lowering, node: n.Text) -> None:
        self._lowering, self.node = lowering, node
        self._text: Closure | None = None

    def __call__(self, machine: Machine, frame: Frame) -> str:
        if self._text is None:
            lowering = self._lowering.aside()
            text = expressions.value(lowering, self.node)
            self._blanks = [None] * (len(lowering.types) - len(frame))
            self._text, self._weight = text, lowering.weight_since(0) - 1
        machine.steps -= self._weight
        return str(self._text(machine, frame + self._blanks))


def say(lowering: Lowering, paragraphs: list[n.Text]) -> None:
    """One step for all that follow one another. More may be added to the list until the routine is linked."""

    def link(then: Step) -> Step:
        proses: list[Prose] = []

        def step(machine: Machine, frame: Frame) -> Step:
            if machine.events is not None:
                if not proses:
                    proses.extend([Prose(lowering, text) for text in paragraphs])
                for prose in proses:
                    machine.say(prose(machine, frame), prose.node.span, None)
            return then

        return step

    lowering.links.append(link)
