"""The generic interpreter. It knows things, piles, dice, questions and scenes, and no game."""

from typing import TYPE_CHECKING

from advc.engine.faults import BadSave, BadSetting, Fault, Refused

if TYPE_CHECKING:
    from advc.engine.game import Game

__all__ = ["BadSave", "BadSetting", "Fault", "Game", "Refused"]


def __getattr__(name: str) -> object:
    """Imports the interpreter only for those who want it."""
    if name != "Game":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from advc.engine.game import Game

    return Game
