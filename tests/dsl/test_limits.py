"""The limits that show without playing. Those of play are tested with the engine."""

import pytest

from advc.dsl import limits


def blocks(depth):
    return "to f():\n" + "".join(" " * level + "if yes:\n" for level in range(1, depth)) + " " * depth + "win\n"


def kinds(depth):
    return "kind k1\n" + "".join(f"kind k{level + 1} is k{level}\n" for level in range(1, depth))


def kinds_from_below(depth):
    return "\n".join(reversed(kinds(depth).splitlines()))


NESTED = {
    "blocks": blocks,
    "round brackets": lambda depth: f"var x = {'(' * depth}1{')' * depth}",
    "lists": lambda depth: f"var x = {'[' * depth}1{']' * depth}",
    "texts": lambda depth: "var x = " + '"{' * depth + "1" + '}"' * depth,
    "sums": lambda depth: "var x = 1" + " + 1" * depth,
    "nots": lambda depth: f"var x = {'not ' * depth}yes",
    "dots": lambda depth: f"to f(p: player) -> player:\n return p{'.player' * depth}",
    "calls": lambda depth: f"var x = {'abs(' * depth}1{')' * depth}",
    "kinds": kinds,
    "kinds from below": kinds_from_below,
}


@pytest.mark.parametrize("what", NESTED)
def test_nesting_is_legal_up_to_the_limit(check, what):
    assert check(NESTED[what](limits.NESTING)).diagnostics == []


@pytest.mark.parametrize("depth", [limits.NESTING + 1, 1_500])
@pytest.mark.parametrize("what", NESTED)
def test_deeper_nesting_is_one_error(check, what, depth):
    assert [found.code for found in check(NESTED[what](depth)).diagnostics] == ["nested-too-deep"]


@pytest.mark.parametrize(
    "text",
    [
        "to f(n: number):\n if n == 0: win\n" + "".join(f" else if n == {n}: lose\n" for n in range(1, 1_000)),
        "var x = " + "if no then 1 else " * 1_000 + "0",
        "".join(f"to p{n}(): p{n + 1}()\n" for n in range(2_000)) + "to p2000(): win\nscene a: p0()",
        "".join(f"var v{n} = v{n + 1}\n" for n in range(1_500)) + "var v1500 = 1",
        "adventure a:\n players = 1..100\nscene s: win",
        "to f() -> number: return 1000d1000000",
    ],
    ids=["else if", "if of values", "calls that end", "starting values", "players", "dice"],
)
def test_a_long_legal_program_passes(check, text):
    assert check(text).diagnostics == []


def codes_and_lines(program):
    return [(found.code, found.line) for found in program.diagnostics]


def test_a_file_may_be_as_large_as_the_limit_and_no_larger(check):
    largest = "#" * limits.FILE_BYTES
    assert check('use "big.adv"', {"big.adv": largest}).diagnostics == []
    assert codes_and_lines(check('\nuse "big.adv"', {"big.adv": largest + "#"})) == [("too-large", 2)]


def test_all_the_files_together_have_a_limit(check, monkeypatch):
    monkeypatch.setattr(limits, "PROGRAM_BYTES", 250)
    parts = {f"{name}.adv": "#" * 100 for name in "abc"}
    assert check('use "a.adv"\nuse "b.adv"\nuse "a.adv"', parts).diagnostics == []
    assert codes_and_lines(check('use "a.adv"\nuse "b.adv"\nuse "c.adv"', parts)) == [("too-large", 3)]


@pytest.mark.parametrize("text", ["square s\n" * 300, f"var x = [{'1, ' * 300}]", "> " + "{1}" * 300])
def test_a_file_that_would_fill_the_memory_is_not_read_to_its_end(check, monkeypatch, text):
    monkeypatch.setattr(limits, "WORDS", 1_000)
    assert [found.code for found in check(text).diagnostics] == ["too-large"]


def test_a_file_that_is_no_program_is_given_up(check):
    found = check("var = 1 1\n" * 3_000).diagnostics
    assert (len(found), found[-1].line) == (1_001, 1_000)
    assert "too-large" in [diagnostic.code for diagnostic in found]


def test_runs_cannot_make_more_things_than_a_game_holds(check, monkeypatch):
    monkeypatch.setattr(limits, "ITEMS", 50)
    assert check("square a1..a50").diagnostics == []
    assert codes_and_lines(check("square a1..a30\nsquare b1..b30\nsquare c1..c30")) == [("too-large", 2)]


def test_a_type_that_doubles_is_refused(check):
    text = "var m0 = 1\n" + "".join(f"var m{n + 1} = {{m{n}: m{n}}}\n" for n in range(60))
    assert [found.code for found in check(text).diagnostics] == ["nested-too-deep"]
