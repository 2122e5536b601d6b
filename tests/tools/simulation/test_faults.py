"""Faults, the commands that replay them, and lines never reached."""

import json
import shlex

import pytest
from click.testing import CliRunner

from advc.tools.cli import advc


def replayed(fault):
    program, *words = shlex.split(fault["replay"])
    assert program == "advc"
    result = CliRunner().invoke(advc, [*words, "--json"], catch_exceptions=False)
    assert result.exit_code == 1
    return json.loads(result.stdout.splitlines()[-1])


def assert_replays(fault):
    error = replayed(fault)
    assert (error["event"], error["file"], error["line"]) == ("error", fault["file"], fault["line"])
    assert fault["message"] in error["message"]


@pytest.mark.parametrize("bots", [["random"], ["greedy"], ["learned"], ["1=learned", "2=random"]])
def test_a_fault_replays_exactly(simulator, monkeypatch, bots):
    monkeypatch.setattr("advc.tools.bots.learned._GAMES", 50)
    game = simulator.write(
        """
        adventure sums "Sums":
            players = 2
        option base "Base?" from [3, 4]
        option more "More?" from [0, 1]
        var greeting = ""
        var total = 0
        scene start:
            repeat 5:
                for who in [players[1], players[2], none]:
                    total = total * base + pick(who, 1..3, "Which?") + d2 + more
            go finish
        scene finish:
            ask "Go on?":
                * "Yes"
            if total % 5 == 0: total = [1][total]
            win players[total % 2 + 1]
        """,
        "it's sums.adv",
    )
    flags = [word for bot in bots for word in ("--bot", bot)] + ["--set", "more=1", "--set", "greeting=a 'b' $c"]
    (fault,) = simulator.run(game, "--games", 30, *flags, status=1)["faults"]
    assert fault["line"] == 15
    assert 1 < fault["games"] < 30
    assert_replays(fault)


@pytest.mark.parametrize("faulty", ["> {1 / gold}", 'ask "?":\n                * go_on "{1 / gold}"'])
def test_a_fault_in_prose_or_a_label_is_counted_in_every_game_that_has_it(simulator, faulty):
    game = simulator.write(f"""
        adventure late "Late"
        var gold = 0
        scene start:
            repeat 40: may(none, "On?")
            {faulty}
            win
    """)
    (fault,) = simulator.run(game, "--games", 40, "--bot", "random", status=1)["faults"]
    assert fault["games"] == 40
    assert_replays(fault)


def test_a_fault_in_the_score_is_reported(simulator):
    game = simulator.write("""
        adventure poor "Poor"
        var gold = 0
        extend player:
            score means 1 / gold
        scene start:
            may(none, "On?")
            win
    """)
    (fault,) = simulator.run(game, "--games", 3, status=1)["faults"]
    assert (fault["line"], fault["games"]) == (4, 3)
    assert_replays(fault)


@pytest.mark.parametrize("bot", ["greedy", "learned"])
def test_a_fault_of_the_set_up_that_a_setting_brings_is_reported(simulator, bot):
    game = simulator.write('adventure a "A"\nvar shares = 1\nvar each = 6 / shares\nscene start: win')
    (fault,) = simulator.run(game, "--games", 3, "--set", "shares=0", "--bot", bot, status=1)["faults"]
    assert (fault["line"], fault["games"]) == (3, 3)


def test_a_run_of_endless_games_is_given_up_at_the_same_game_by_any_number_of_jobs(simulator, monkeypatch):
    monkeypatch.setattr("advc.dsl.limits.STEPS", 2_000)
    game = simulator.write("""
        adventure spin "Spin"
        var turns = 0
        scene start:
            if d2 == 1: win
            repeat: turns += 1
    """)
    alone, together = (simulator.run(game, "--jobs", jobs, status=1) for jobs in (1, 2))
    assert alone == together
    assert alone["cut_short"]
    assert alone["faults"][0]["games"] == 20


def test_a_run_in_which_no_game_ever_ends_is_given_up_unless_the_limit_was_lowered(simulator, monkeypatch):
    for module in ("batches", "playing"):
        monkeypatch.setattr(f"advc.tools.simulation.{module}.LONG_GAME", 50)
    game = simulator.write('adventure round "Round"\nscene start:\n    may(none, "On?")\n    go start')
    long, short = (simulator.run(game, "--bot", "random", "--games", 99, "--max-decisions", most) for most in (50, 49))
    assert (long["unfinished"], long["cut_short"], short["unfinished"], short["cut_short"]) == (20, True, 99, False)


def test_lines_never_reached_leave_out_tests_and_bundled_files(simulator, mine):
    report = simulator.figures(mine, "--bot", "random", status=1)
    assert report["never_reached"] == [{"file": mine, "line": 13}, {"file": mine, "line": 14}]
    lines = simulator.figures("robby_robber", "--games", 1, "--max-decisions", 0, "--cover-bundled")["never_reached"]
    assert "race.adv" in {line["file"] for line in lines}
    assert not simulator.figures("robby_robber", "--games", 1, "--max-decisions", 0)["never_reached"]


def test_what_a_bot_only_tried_is_not_reached_but_what_only_prose_calls_is(simulator):
    game = simulator.write("""
        adventure cave "Cave"
        var gold = start_with()
        to start_with() -> number:
            return 1
        to in_prose() -> text:
            return "prose"
        to in_label() -> text:
            return "label"
        to in_status() -> text:
            return "status"
        extend player:
            status means in_status()
        scene start:
            repeat 40: may(none, "On?")
            > {in_prose()}
            until roll ends:
                before roll: gold += 1
            ask "Which?":
                * out "{in_label()}": win
                * "Jump":
                    lose
    """)
    assert [line["line"] for line in simulator.figures(game, "--games", 2)["never_reached"]] == [17, 21]
