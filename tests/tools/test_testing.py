"""`advc test`."""

import pytest
from click.testing import CliRunner

from advc.tools.cli import advc


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "parts.adv").write_text('var gold = 2\ntest "Gold is two": expect gold == 2\n')
    (tmp_path / "main.adv").write_text('use "parts.adv"\ntest "gold is three":\n    expect gold == 3\n')
    return lambda *arguments: CliRunner().invoke(advc, ["test", *arguments])


def test_a_failure_shows_its_line_and_values(run):
    result = run()
    assert result.exit_code == 1
    assert "main.adv:3" in result.stdout
    assert "`gold` is 2" in result.stdout
    assert result.stdout.endswith("\n1 passed, 1 failed\n")


def test_only_the_tests_of_the_named_files_run(run):
    assert run("main.adv").stdout.endswith("0 passed, 1 failed\n")


def test_words_choose_tests_in_any_case_and_order(run):
    result = run("-k", "TWO gold")
    assert (result.exit_code, result.stdout) == (0, "1 passed, 0 failed\n")


def test_a_mistake_in_a_shared_file_is_shown_once_and_fails_its_tests(run, tmp_path):
    (tmp_path / "parts.adv").write_text("var gold = tow\n")
    result = run()
    assert (result.exit_code, result.stdout.count("error[")) == (1, 1)


def test_a_missing_file_is_the_callers_mistake(run):
    assert run("absent.adv").exit_code == 2
