"""`advc new`."""

import errno
import os
import random

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from advc.dsl import load
from advc.engine import Game
from advc.tools.cli import advc
from advc.tools.starters import kinds


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments):
    return CliRunner().invoke(advc, arguments, catch_exceptions=False)


def assert_sound(path):
    for command in (["check", "--strict"], ["fmt", "--check"], ["test"]):
        result = run(*command, path)
        assert result.exit_code == 0, result.output
    assert not result.output.splitlines()[-1].startswith("0 passed")


def test_the_kinds_and_the_default():
    assert list(kinds()) == ["brawl", "race", "story"]
    assert "scenes and choices" in run("new", "--help").output


@pytest.mark.parametrize("kind", kinds())
@pytest.mark.parametrize("name", ["brawl", "race", "heroes", "player"])
def test_it_is_sound_at_once_even_under_a_name_that_is_taken(kind, name):
    assert f"advc play {name}.adv" in run("new", name, "--kind", kind).output
    assert_sound(f"{name}.adv")


@pytest.mark.parametrize("kind", kinds())
def test_it_can_be_won_by_the_fewest_and_the_most_players(kind):
    run("new", "a", "--kind", kind)
    program = load("a.adv")

    def won(players, seed):
        game, luck = Game(program, players=players, seed=seed), random.Random(seed)
        for _ in range(2000):
            if game.question:
                game.answer(luck.choice(game.question.options).id)
        return bool(game.winners)

    for players in (program.player_counts[0], program.player_counts[-1]):
        assert any(won(players, seed) for seed in range(20))


@pytest.mark.parametrize(
    "typed, path, name, title",
    [
        ("wash-day", "wash-day.adv", "wash_day", "Wash Day"),
        ("  Ro\u0308sti's big day ", "röstis_big_day.adv", "röstis_big_day", "Rösti's big day"),
        ("scene", "scene.adv", "my_scene", "Scene"),
        ("d6", "d6.adv", "my_d6", "D6"),
        ("1001 nights", "1001_nights.adv", "my_1001_nights", "1001 nights"),
        ("森の話", "森の話.adv", "森の話", "森の話"),
        ("🐐", "adventure.adv", "my_adventure", "🐐"),
        ('{{ 7*7 }} "<b>" \\', "7_7_b.adv", "my_7_7_b", '{{ 7*7 }} "<b>" \\'),
        ("a\nb\x1b\udcff", "a_b.adv", "a_b", "a b"),
        ("tales/old/My Tale.adv", "tales/old/My Tale.adv", "my_tale", "My Tale"),
        ("tales/", "tales/tales.adv", "tales", "Tales"),
        (".hidden.adv", "hidden.adv", "hidden", ".hidden"),
        ("NUL", "NUL_adventure.adv", "nul", "NUL"),
        ("ä" * 300, "ä" * 50 + ".adv", "ä" * 50, "Ä" + "ä" * 299),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_names(typed, path, name, title):
    assert run("new", typed, "--kind", "story").exit_code == 0
    assert_sound(path)
    adventure = load(path).adventure
    assert (adventure.name, adventure.title) == (name, title)


def test_any_name_will_do(tmp_path):
    @settings(max_examples=30, derandomize=True, deadline=None, database=None)
    @given(st.text(st.characters(exclude_characters="/\\"), max_size=8))
    def check(typed):
        assert run("new", "--kind", "story", "--", f"{typed}x").exit_code == 0
        [path] = tmp_path.iterdir()
        assert_sound(str(path))
        path.unlink()

    check()


def test_a_title_needs_no_quotes():
    assert run("new", "Wash", "Day").exit_code == 0
    assert load("wash_day.adv").adventure.title == "Wash Day"


@pytest.mark.parametrize("typed", ["mine", "mine.adv", "Mine!", "mine.adv/inner", "mine.adv/a/b", "link", " "])
def test_nothing_is_overwritten(tmp_path, typed):
    (tmp_path / "mine.adv").write_text("my work")
    os.symlink("nowhere.adv", "link.adv")
    result = run("new", typed)
    assert result.exit_code == 2 and result.stderr.startswith("error: ")
    assert sorted(os.listdir()) == ["link.adv", "mine.adv"] and (tmp_path / "mine.adv").read_text() == "my work"


def test_a_full_disk_leaves_nothing_in_the_way(monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in run("new", "a").stderr
    assert os.listdir() == []
