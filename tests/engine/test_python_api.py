import json
import subprocess
import sys

import pytest

from advc.engine import Fault, Game, Refused

WELL = """
    adventure well
    var depth "Depth" = 0
    kind bucket:
        status means "{10 / depth} each"
    bucket pail
    scene top:
        repeat:
            ask "Down?":
                * down "Down": depth += d6
                * slip "Slip": depth = 1 / 0
                * home "Home": win
"""


def test_a_fork_goes_its_own_way(program_of):
    game = Game(program_of(WELL), seed=1)
    twin = game.fork()
    events = twin.answer("down")
    assert (game.evaluate("depth"), game.moves) == (0, [])
    assert game.answer("down") == events


def test_after_a_refusal_or_a_fault_the_question_stands(program_of):
    game = Game(program_of(WELL), seed=1)
    question = game.question
    with pytest.raises(Refused, match="did you mean `down`"):
        game.answer("donw")
    with pytest.raises(Fault):
        game.answer("slip")
    assert game.question == question
    game.answer("home")
    assert (game.question, game.winners) == (None, [1])


def test_undo_goes_back_across_many_answers(program_of):
    game = Game(program_of(WELL), seed=1)
    depths = []
    for _ in range(200):
        depths.append(game.evaluate("depth"))
        game.answer("down")
    for back in (1, 7, 64, 128):
        game.undo(back)
        assert game.evaluate("depth") == depths[game.count]
    with pytest.raises(Refused):
        game.undo()


def test_a_view_is_plain_data_in_which_a_faulty_formula_leaves_a_gap(program_of):
    game = Game(program_of(WELL), seed=1)
    assert game.view(1)["things"][0]["status"] == ""
    game.answer("down")
    view = json.loads(json.dumps(game.view(None)))
    assert view["things"][0]["status"] == f"{10 // view['vars']['depth']} each"


def test_a_view_of_many_costly_things_ends(program_of):
    program = program_of("""
        adventure crowd
        kind idler:
            status means "{sum([count(1..90000) for n in 1..15])}"
        idler i1..i2000
        scene s:
            ask "?":
                * "End": win
    """)
    things = Game(program).view(1)["things"]
    assert (things[0]["status"], things[1999]["status"], things[1999]["name"]) == ("1350000", "", "i2000")


def test_playing_imports_nothing_heavy():
    script = """
import sys
from advc.dsl import load
from advc.engine import Game
Game(load("dead_letter")).view(1)
sys.exit(any(name in sys.modules for name in ("pydantic", "rich", "click")))
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
