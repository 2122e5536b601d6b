"""The report in the terminal, and the page in a browser."""

import os
import re
import sys
from collections import Counter

import pexpect

from advc.tools.simulation.page import histogram

NASTY = "<script>alert(1)</script> {{ 7*7 }} [red] --> '"


def test_the_table_names_bots_seats_endings_lines_and_faults(simulator, mine):
    flags = "--players", "2", "--bot", "1=random", "--set", "depth=1,2", "--set", "gold=1", "--games", 200
    text, (run, _) = simulator.call(mine, *flags, status=1).stdout, simulator.figures(mine, *flags, status=1)["runs"]
    low, high = run["win_rate_95"]
    assert re.match(r"The Mine: 400 games in [\d.]+ s, gold=1\n", text)
    assert re.search(rf"seat 1 +random +{run['won'] / 200:.1%} +{100 * low:.1f}-{high:.1%}\n", text)
    assert re.search(r"seat 2 +greedy +0.0%", text)
    assert re.search(rf"2 players, depth=1 +surface +{run['endings']['surface']} ", text)
    assert "Never reached: 2 of 12 statements\n  the mine.adv:13-14  > Rich!\n" in text
    assert text.count("error[division-by-zero]") == 1
    assert f"\n  {run['faults'][0]['replay']}\n" in text
    assert "no `score`" in text
    assert "\x1b" not in text


def test_options_stand_under_their_question_and_the_designers_own_are_not_buried(simulator):
    game = simulator.write(
        """
        use goat_ferry
        cargo anvil:
            weight = 9
            price = 9
        before prepare: put new anvil into players[1].hand
    """,
        "goat_ferry.adv",
    )
    own, all_of_them = (
        simulator.call(game, "--games", 3, "--options", *flag).stdout for flag in ([], ["--cover-bundled"])
    )
    assert re.search(r"\n.* \(goat_ferry.adv:\d+\)\n  load:anvil +\d+", own)
    assert ("load:goat" in own, "load:goat" in all_of_them) == (False, True)


def test_a_narrow_terminal_gets_narrow_tables(simulator, mine):
    flags = ["--set", "depth=1,2", "--set", "motto=a,a much longer one", "--measure", "gold + " * 9 + "gold"]
    words = ["-m", "advc.tools", "simulate", mine, *flags, "--bot", "random", "--games", "5", "--jobs", "1"]
    settings = os.environ | {"TERM": "dumb", "COLUMNS": "60"}
    screen = pexpect.spawn(sys.executable, words, env=settings, encoding="utf-8", timeout=60).read()
    tables = screen.partition("Never reached")[0].splitlines()
    assert "1 player, depth=2, motto=a much longer one" in tables
    assert max(map(len, tables)) == 60


def test_a_histogram_holds_every_game_in_few_bars():
    assert histogram(Counter({3: 2, 5: 1})).bars == [2, 0, 1]
    wide = histogram(Counter({7: 1, 950: 2, 12_300: 4}))
    assert (wide.start, wide.width, sum(wide.bars), wide.bars[-1]) == (0, 500, 7, 4)


def test_the_page_shows_the_figures_and_the_source(simulator, mine, browse):
    flags = "--players", "1,2", "--bot", "random", "--html", "report.html"
    run = simulator.figures(mine, *flags, status=1)["runs"][0]
    page = browse(simulator.folder / "report.html")
    assert run["faults"][0]["replay"] in page.inner_text("#faults")
    chart, dot = (page.locator(f"#wins {part}").first.bounding_box() for part in (".rate", "circle"))
    assert abs((dot["x"] + dot["width"] / 2 - chart["x"]) / chart["width"] - run["won"] / run["games"]) < 0.01
    bars = page.locator("#run-1 .histogram title").all_text_contents()
    assert sum(int(bar.split()[-2]) for bar in bars) == run["won"] + run["lost"]
    assert [line.strip() for line in page.locator(".source .missed").all_inner_texts()] == ["> Rich!", "win"]
    page.click("button.next")
    assert page.inner_text(".here").strip() == "> Rich!"

    ids = page.locator("#run-1 .options tbody tr:visible code")
    page.click("#run-1 [data-by=won]")
    best = sorted(run["options"], key=lambda option: -option["winners"] / option["takers"])
    assert ids.all_inner_texts() == [option["id"] for option in best]
    page.fill("#run-1 input", "SH")
    assert ids.all_inner_texts() == ["share"]
    page.click("#wins a[href='#run-2']")
    assert page.is_visible("#run-2 .histogram")
    page.set_viewport_size({"width": 400, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 400


def test_an_authors_text_stays_text(simulator, browse):
    written = NASTY.replace("{", r"\{").replace("}", r"\}")
    game = simulator.write(f"""
        adventure nasty "{written}"
        scene start:
            # </div></style>{NASTY}
            pick(none, ["\\"{written}", "b"], "Which?")
            win
    """)
    assert simulator.call(game, "--games", 9, "--options", "--html", "nasty.html").stdout.count(NASTY) == 2
    page = browse(simulator.folder / "nasty.html")
    assert page.inner_text("h1") == NASTY
    assert page.locator(".options [data-id]").first.get_attribute("data-id") == f'"{NASTY}'
    assert f"</div></style>{NASTY}" in page.inner_text(".source")
