import errno
import json
import os
import subprocess
import sys

import pytest

from advc.dsl import load
from advc.engine import BadSave, Game, Refused, saves

PART = 'var sum_so_far "Sum" = 0\n'
GAME = """use "../parts/sum.adv"
adventure count_up "Count Up"
scene counting "Counting":
    repeat:
        ask "Again, Zoë?":
            * again "Again": sum_so_far += d20
            * stop "Stop": win
"""


@pytest.fixture
def game(tmp_path):
    for name, text in (("parts/sum.adv", PART), ("story/game.adv", GAME)):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text, encoding="utf-8")
    game = Game(load(tmp_path / "story"), seed=3, settings={"sum_so_far": 100})
    game.answer("again")
    game.save(tmp_path / "s.advsave")
    return game


@pytest.fixture
def path(game, tmp_path):
    return tmp_path / "s.advsave"


def resealed(path, change):
    """As somebody would who knows the format."""
    fields = json.loads(path.read_bytes())
    del fields["checksum"]
    change(fields)
    path.write_text(json.dumps(fields | {"checksum": saves._checksum(fields)}))


def test_it_resumes_exactly_after_its_files_were_edited_or_deleted(game, path, tmp_path):
    (tmp_path / "parts/sum.adv").unlink()
    (tmp_path / "story/game.adv").write_text("something else")
    Game.load(path).save(path)
    resumed = Game.load(path)
    assert resumed.answer("again") == game.answer("again")
    assert resumed.view(1) == game.view(1)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_way_that_an_editor_stores_it_does_not_matter(game, path, encoding):
    path.write_text(json.dumps(json.loads(path.read_bytes()), indent=2, sort_keys=True), encoding, newline="\r\n")
    assert Game.load(path).view(1) == game.view(1)


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda data: b"", "empty"),
        (lambda data: data[:5], "cut off"),
        (lambda data: data[:-20], "cut off"),
        (lambda data: data.replace(b"d20", b"d30"), "edited"),
        (lambda data: data.replace(b'"seed":3', b'"seed":"3"'), "`seed`"),
        (lambda data: data.replace(b'"format":1', b'"format":2,"novelty":1'), "newer advc"),
        (lambda data: b'{"format": 1}', "not a save"),
        (lambda data: b"[" * 100_000, "not a save"),
        (lambda data: b"\x89PNG\r\n\0\0", "not a save"),
    ],
)
def test_a_bad_save_gets_a_clear_message(path, damage, words):
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(BadSave, match=words):
        Game.load(path)


@pytest.mark.parametrize(
    "change",
    [
        lambda save: save.update(answers=["fly"]),
        lambda save: save.update(answers=[3, None]),
        lambda save: save.update(seed=4),
        lambda save: save.update(players=10**30),
        lambda save: save.update(settings={"nothing": "1"}),
        lambda save: save.update(files=[]),
        lambda save: save["files"][1]["uses"][0].update(file=9),
        lambda save: save["files"][1].update(text="scene"),
        lambda save: save["files"][1].update(text="use race"),
    ],
)
def test_a_forged_save_is_refused_too(path, change):
    resealed(path, change)
    with pytest.raises(BadSave):
        Game.load(path)


def test_its_files_are_neither_read_from_the_disk_nor_written_to_it(path, tmp_path):
    before = sorted(tmp_path.rglob("*"))
    resealed(path, lambda save: save["files"][0].update(path=str(tmp_path / "planted.adv")))
    assert Game.load(path).question
    assert sorted(tmp_path.rglob("*")) == before
    resealed(path, lambda save: save["files"][1].update(uses=[]))
    with pytest.raises(BadSave, match="does not hold"):
        Game.load(path)


def test_a_full_disk_leaves_the_earlier_save_whole(game, path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = path.read_bytes(), sorted(path.parent.iterdir())
    game.answer("again")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        game.save(path)
    assert (path.read_bytes(), sorted(path.parent.iterdir())) == before


def test_a_kill_leaves_the_earlier_save_whole(path):
    before = path.read_bytes()
    script = """
import os, sys
from advc.engine import Game
game = Game.load(sys.argv[1])
game.answer("again")
os.fsync = lambda _: os._exit(9)
game.save(sys.argv[1])
"""
    assert subprocess.run([sys.executable, "-c", script, path], check=False).returncode == 9
    assert path.read_bytes() == before


def test_it_never_replaces_an_adventure(game, tmp_path):
    with pytest.raises(Refused):
        game.save(tmp_path / "story/game.adv")
    assert (tmp_path / "story/game.adv").read_text(encoding="utf-8") == GAME
