"""The page in a real browser, and the PDF that this makes of it."""

import io
import re

import pytest
from click.testing import CliRunner
from pypdf import PdfReader

from advc.dsl import load
from advc.dsl.files import bundled_names
from advc.tools.cli import advc

MM = 96 / 25.4
NASTY = "<script>alert(1)</script> \\{\\{ 7*7 \\}\\} [red] \\\"' --> &lt;"
OVERFLOWING = """() => {
    const spills = (box) => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1;
    const boxes = [...document.querySelectorAll(".paper, .card, .card .body, .holder, .holder p, .columns p")];
    const names = [...document.querySelectorAll(".square")].filter((square) => {
        const side = square.parentNode.querySelector("rect").getBBox().width;
        return Math.max(square.getBBox().width, square.getBBox().height) > side;
    });
    return [...boxes.filter(spills), ...names].map((box) => box.textContent.trim().slice(0, 60));
}"""


def printed(tmp_path, target, *arguments):
    output = tmp_path / "out.html"
    result = CliRunner().invoke(advc, ["print", str(target), "-o", str(output), *arguments])
    assert result.exit_code == 0, result.output
    return output


def written(tmp_path, text):
    (tmp_path / "tale.adv").write_text(text, encoding="utf-8")
    return printed(tmp_path, tmp_path / "tale.adv")


def without_script(path):
    """The layout must hold by itself; the script is only for fonts that are wider than Arial."""
    path.write_text(re.sub(r"<script>.*?</script>", "", path.read_text("utf-8"), flags=re.DOTALL), "utf-8")
    return path


@pytest.mark.parametrize("name", [name for name in bundled_names() if load(name).root.adventure])
def test_nothing_overflows_in_a_bundled_adventure(tmp_path, browse, name):
    page = browse(without_script(printed(tmp_path, name)))
    assert page.evaluate(OVERFLOWING) == []
    assert page.locator("text=Long cards").count() == 0
    lost = "[...document.links].filter((link) => !document.querySelector(link.hash)).length"
    assert page.locator(".booklet h3").count() and page.evaluate(lost) == 0


@pytest.mark.parametrize(("paper", "first_sheet"), [("A4", 1), ("Letter", 1), ("Letter", 3)])
def test_each_sheet_is_one_page_with_cards_at_their_true_size(tmp_path, browse, paper, first_sheet):
    lines = ["adventure tale", "scene first: win", "kind card:\n    var worth = 1", "card c1..c18"]
    lines += ["kind ship:\n    pile hold of card", "ship a1..a4"] if first_sheet > 1 else []
    lines += ["square s1..s130", "board sea:\n    s1 -> s2..s130"]
    page = browse(written(tmp_path, "\n".join(lines)))
    sheets = page.locator(".paper").count()
    sizes = {(round(box["width"] / MM, 1), round(box["height"] / MM, 1)) for box in boxes_of(page, ".card")}
    assert sizes == {(63, 88)}
    pages = PdfReader(io.BytesIO(page.pdf(format=paper))).pages
    assert len(pages) == sheets
    # A browser shrinks all pages if anything is too wide, so the paper is what counts.
    at = {}
    pages[first_sheet].extract_text(
        visitor_text=lambda text, m, t, *_: at.setdefault(text.strip(), (m[0] * t[4] + m[4], m[3] * t[5] + m[5]))
    )
    apart = (at["c2"][0] - at["c1"][0], at["c1"][1] - at["c4"][1])
    assert [points / 72 * 25.4 for points in apart] == pytest.approx([63, 88], abs=0.3)


def boxes_of(page, selector):
    return page.eval_on_selector_all(selector, "(all) => all.map((one) => one.getBoundingClientRect())")


def test_long_texts_shrink_or_move_but_are_never_lost(tmp_path, browse):
    words = "Many words make a long card. "
    lines = [f'adventure tale "{words * 5}"', f"scene first:\n    > {'x' * 400}\n    win"]
    lines += ['kind card:\n    to tap() "Tap"\n    table rows(1..30)', "kind ship:\n    pile hold of card"]
    lines += [f'card c{i} "{words[:i]}":\n    > {words * i}\n    text = "{words * i}END{i}"' for i in range(1, 25)]
    lines += [f'card w{i} "{"W" * 8 * i}":\n    text = "{"Ж🐐" * 12 * i}"' for i in range(1, 12)]
    lines += ["card tall:\n    rows:\n" + "".join(f"        {i}: > Row {i}.\n" for i in range(1, 31))]
    lines += [f'ship ark "{"W" * 90}":\n    > {words * 200}', f'square far "{words * 4}":\n    icon = "WWWWWW"']
    page = browse(without_script(written(tmp_path, "\n".join([*lines, "board sea:\n    far -> far"]))))
    assert page.evaluate(OVERFLOWING) == []
    shown = page.inner_text("body")
    assert all(f"{words * i}END{i}" in shown for i in range(1, 25)) and "Row 30." in shown
    assert (words * 4).strip() in page.inner_text(".passage:has-text('WWWWWW Many')")


def test_a_wide_font_is_made_to_fit(tmp_path, browse):
    path = written(tmp_path, f'kind card\ncard wide:\n    text = "{"fill it in " * 40}"')
    path.write_text(path.read_text("utf-8").replace("</style>", ".card { font-family: monospace }</style>"), "utf-8")
    assert browse(path).evaluate(OVERFLOWING) == []
    assert browse(without_script(path)).evaluate(OVERFLOWING) != []


def test_an_authors_text_stays_text(tmp_path, browse):
    looks = f'    > {NASTY}\n    icon = "{NASTY}"\n    colour = "red\\" onclick=\\"alert(1); background: url(x.png)"\n'
    text = f"""adventure tale "{NASTY}":\n    > {NASTY}
var gold "{NASTY}" = 1
option mode "{NASTY}" from ["{NASTY}", "b"]
kind card:\n    to tap() "{NASTY}"\n    var note "{NASTY}" = "{NASTY}"
card ace "{NASTY}":\n{looks}    tap: gold += 1
kind ship:\n    pile hold "{NASTY}" of card = [ace]
ship ark "{NASTY}":\n{looks}
square isle "{NASTY}":\n{looks}    pieces = [gull]
kind bird
bird gull "{NASTY}":\n{looks}
board sea "{NASTY}":\n    isle -> isle
scene first "{NASTY}":\n    > {NASTY}\n    ask "{NASTY}":\n        * go_on "{NASTY}": win
"""
    path = written(tmp_path, text)
    page, plain = browse(path), NASTY.replace("\\", "")
    assert page.locator("script").count() == 1 and "onclick" not in path.read_text("utf-8")
    for place in ("h1", ".blurb", ".card h3", ".card .rule", ".zones", ".board h2", "figcaption", ".prose", ".option"):
        assert plain in page.inner_text(place), place
