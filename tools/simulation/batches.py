"""Shares a run's games out in batches, and adds their tallies up in the order of the games."""

import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from advc.tools.simulation.runs import Run
from advc.tools.simulation.tally import Tally
from advc.tools.simulation.workers import Workers

MOST_ENDLESS = 20
"""A game that runs out of steps takes seconds to do so. After this many, a run has shown all that it is going to."""
_SECONDS = 0.25
"""What a batch should take: long beside the cost of handing it out, short beside a designer's patience."""
_AHEAD = 3
"""Batches handed out for each worker."""


@dataclass
class Result:
    run: Run
    tally: Tally = field(default_factory=Tally)
    seconds: float = 0.0


def play(workers: Workers, result: Result, games: int) -> Iterator[None]:
    """Fills the result in, and pauses each time that it has grown."""
    began = time.perf_counter()
    tallies = _tallies(workers, result.run, games)
    while tally := next(tallies, None):
        with _undisturbed():
            if tally.needs_reading:
                # The games that nobody read may have met the same fault, so all begin again, and are read.
                result.run, result.tally = replace(result.run, reads_all=True), Tally()
                tallies = _tallies(workers, result.run, games)
            else:
                result.tally.add(tally)
            result.seconds = time.perf_counter() - began
        yield


@contextmanager
def _undisturbed() -> Iterator[None]:
    """Puts a Ctrl-C off, so that it cannot leave a tally half added."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    pressed = []
    before = signal.signal(signal.SIGINT, lambda *_: pressed.append(True))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
    if pressed:
        signal.raise_signal(signal.SIGINT)


def _tallies(workers: Workers, run: Run, games: int) -> Iterator[Tally]:
    waiting: deque[tuple[range, Callable[[], Tally]]] = deque()
    handed = endless = 0
    size = 1
    while (waiting or handed < games) and endless < MOST_ENDLESS:
        room = _AHEAD * workers.count()
        while handed < games and len(waiting) < room:
            # Smaller towards the end, so that all workers finish together.
            numbers = range(handed, handed + max(1, min(size, (games - handed) // room)))
            waiting.append((numbers, workers.start(run, numbers)))
            handed = numbers.stop
        numbers, wait = waiting.popleft()
        tally = wait()
        if rest := numbers[tally.games :]:
            waiting.appendleft((rest, workers.start(run, rest)))
        size = max(1, min(4 * size, int(_SECONDS * tally.games / max(tally.seconds, 1e-6))))
        endless += tally.endless
        yield tally
