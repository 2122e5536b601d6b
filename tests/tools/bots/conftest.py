import pytest

from advc.dsl import load
from advc.tools.bots import learned
from advc.tools.simulation.playing import Library
from advc.tools.simulation.runs import Run
from advc.tools.simulation.tally import Tally


@pytest.fixture
def played(program_of):
    """`played(text or bundled name, "greedy", "random", games=…)` gives the tally."""

    def play(adventure, *bots, games=200, **more):
        library = Library(program_of(adventure) if "\n" in adventure else load(adventure))
        tally = Tally()
        while tally.games < games:
            tally.add(library.play(Run(players=len(bots), bots=bots, **more), range(tally.games, games)))
        return tally

    return play


@pytest.fixture
def short_practice(monkeypatch):
    monkeypatch.setattr(learned, "_GAMES", 400)
