"""A bot that always takes its best option can walk in a circle for ever. This is how it notices."""


class Ruts:
    def __init__(self) -> None:
        self._met: dict[object, set[int]] = {}

    def depth(self, situation: object, own_luck: int) -> int:
        """How often this game has brought the situation. A decision is known by its luck, so undo adds nothing."""
        times = self._met.setdefault(situation, set())
        times.add(own_luck)
        return len(times)
