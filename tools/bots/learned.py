"""The bot that practises first, and learns which option ids go with winning."""

import re
from collections.abc import Callable

from advc.dsl.symbols import Scene
from advc.engine import luck
from advc.engine.machine import Machine
from advc.engine.questions import Asking
from advc.engine.runtime import Runtime
from advc.engine.setup import Overrides

Lessons = dict[tuple[int | None, str], tuple[float, float]]

_COPY = re.compile(r"(?<!\bplayer)#\d+")


def option_ids(machine: Machine, asking: Asking) -> list[str]:
    """With the copies of a thing under one id."""
    return [_COPY.sub("", id) if "#" in id else id for id in asking.ids(machine)]


class Learned:
    def __init__(self, lessons: Callable[[], Lessons]) -> None:
        self._lessons = lessons

    def choose(self, machine: Machine, asking: Asking, own_luck: int) -> int:
        return luck.draw(own_luck, len(asking.offers))[1]


def practise(
    runtime: Runtime, players: int, overrides: Overrides, campaign: bool, scene: Scene | None = None
) -> Lessons:
    return {}
