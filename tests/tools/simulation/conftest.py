import json
import textwrap

import pytest
from click.testing import CliRunner

from advc.tools.cli import advc


class Simulator:
    """Calls `advc simulate` in this process, in a folder of its own."""

    def __init__(self, folder):
        self.folder = folder

    def write(self, text, name="game.adv"):
        (self.folder / name).write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return name

    def call(self, *words, status=0):
        words = ["simulate", *map(str, words)] + ["--jobs", "1"] * ("--jobs" not in words)
        result = CliRunner().invoke(advc, words, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    def figures(self, *words, status=0):
        """The JSON, without what depends on the machine."""
        report = json.loads(self.call(*words, "--json", status=status).stdout)
        for run in report["runs"]:
            assert run.pop("seconds") >= 0
            faulty = sum(fault["games"] for fault in run["faults"])
            assert run["games"] == run["won"] + run["lost"] + run["unfinished"] + faulty
        return report

    def run(self, *words, status=0):
        (run,) = self.figures(*words, status=status)["runs"]
        return run


@pytest.fixture
def simulator(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in ("XDG_DATA_HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(folder, str(tmp_path / "data"))
    return Simulator(tmp_path)


@pytest.fixture
def mine(simulator):
    """A small adventure with a bit of everything, and a fault in some games."""
    return simulator.write(
        """
        adventure mine "The Mine":
            players = 1..3
        option depth "How deep?" from [1, 2]
        var gold = 0
        var motto = "Dig"
        var seams = [1]
        scene shaft:
            ask players[1] "What now?":
                * dig "Dig": gold += d6 * depth
                * share "Share": gold = 10 / (gold - 3)
                * stop "Stop": go surface
                * boast "Boast" if gold > 1000:
                    > Rich!
                    win
            go shaft
        scene surface:
            if gold > 5: win players[1]
            if gold < 0: retry shaft
            lose
        test "nothing here counts":
            gold = 2000
            answer("boast")
            run(shaft)
        """,
        "the mine.adv",
    )
