import html
import re
from itertools import combinations
from xml.etree import ElementTree

import pygraphviz
import pytest
from click.testing import CliRunner

from advc.dsl import load
from advc.tools.cli import advc
from advc.tools.maps.drawing import draw
from advc.tools.maps.story import story_of

SVG = "{http://www.w3.org/2000/svg}"
NASTY = [
    "<script>alert(1)</script>",
    "{{ 7*7 }} [red]",
    '"a" --> b\\',
    "&lt; ]]> \\N",
    "%%{init}%% `x` #35;",
    "名前 🐐",
]


def quoted(text):
    return '"' + re.sub(r'[\\"{}]', r"\\\g<0>", text) + '"'


def mapped(tmp_path, text, ending):
    source, output = tmp_path / "tale.adv", tmp_path / f"map{ending}"
    source.write_text(text, encoding="utf-8")
    result = CliRunner().invoke(advc, ["map", str(source), "-o", str(output)])
    assert result.exit_code == 0, result.output
    return output


@pytest.fixture
def nasty():
    """Each text is a scene's title, its prose, and the label of the choice that leads there."""
    lines = [f"adventure tale {quoted(NASTY[0])}", "scene first:", '    ask "?":']
    lines += [f"        * o{i} {quoted(text)}: go n{i}" for i, text in enumerate(NASTY)]
    lines += [f"scene n{i} {quoted(text)}:\n    > {quoted(text)}\n    win" for i, text in enumerate(NASTY)]
    return "\n".join([*lines, "scene attic: lose"])


def squeezed(text):
    return "".join(text.split())


def texts_in(svg):
    return squeezed("".join(text.text for text in ElementTree.fromstring(svg).iter(f"{SVG}text")))


def test_text_stays_text_in_svg(tmp_path, nasty):
    shown = texts_in(mapped(tmp_path, nasty, ".svg").read_bytes())
    assert [shown.count(squeezed(text)) >= 2 for text in NASTY] == [True] * len(NASTY)
    assert "atticunreachable" in shown


def test_text_stays_text_when_graphviz_draws_the_dot_file(tmp_path, nasty):
    graph = pygraphviz.AGraph(str(mapped(tmp_path, nasty, ".dot")))
    assert (len(graph.nodes()), len(graph.edges())) == (15, 13)
    shown = texts_in(graph.draw(format="svg", prog="dot"))
    assert [shown.count(squeezed(text)) >= 2 for text in NASTY] == [True] * len(NASTY)


def test_text_stays_text_in_mermaid(tmp_path, nasty):
    text = mapped(tmp_path, nasty, ".mmd").read_text(encoding="utf-8")
    assert text.count("-->") == 13 and not re.search("<script|%%|`|{{", text)
    labels = [html.unescape(re.sub(r"#(\d+);", r"&#\1;", label)) for label in re.findall(r'\|"([^"|]*)"\|', text)]
    assert labels == NASTY


def test_the_page_in_a_browser(tmp_path, nasty, browse):
    page = browse(mapped(tmp_path, nasty, ".html"))
    assert page.inner_text("h1") == NASTY[0]
    sticking_out = """[...document.querySelectorAll("#map text")].filter((text) => {
        const [line, box] = [text.getBBox(), text.parentNode.querySelector("rect").getBBox()];
        return line.x < box.x || line.x + line.width > box.x + box.width }).map((text) => text.textContent)"""
    assert page.evaluate(sticking_out) == []
    page.fill("#find", "ATTIC")
    assert page.locator("nav li:visible a").all_inner_texts() == ["attic", "Lose", "attic"]
    page.click("#s2")
    assert page.locator(".arrow.lit").count() == 3
    width = page.locator("#map").bounding_box()["width"]
    page.click("#in")
    assert page.locator("#map").bounding_box()["width"] > width


def test_a_long_story_is_drawn_in_parts_with_every_way_shown(tmp_path):
    """Every scene also leads back to the first, which would make for 200 very long arrows."""
    scenes = [f'scene n{i}:\n    ask "?":\n        * "On": go n{i + 1}\n        * "Back": go n0' for i in range(200)]
    (tmp_path / "long.adv").write_text("\n".join(["adventure tale", *scenes, "scene n200: win"]))
    story = story_of(load(tmp_path / "long.adv"))
    drawing = draw(story)
    assert drawing.breaks and any(box.is_jump for box in drawing.boxes)
    assert {box.place for box in drawing.boxes if box.place} == set(story.places)
    assert sorted(id(arrow.link) for arrow in drawing.arrows if arrow.has_head) == sorted(map(id, story.links))
    for one, other in combinations(drawing.boxes, 2):
        apart = one.x + one.width <= other.x or other.x + other.width <= one.x
        assert apart or one.y + one.height <= other.y or other.y + other.height <= one.y


@pytest.mark.parametrize(
    ("target", "output", "message"),
    [
        ("carpet_fringes", "map.png", "must end in .svg, .html, .dot or .mmd"),
        ("carpet_fringes", "nowhere/map.svg", "there is no folder"),
        ("carpet_fringes", ".", "is a folder"),
        ("heroes", "map.svg", "has no adventure"),
        ("missing.adv", "map.svg", "missing.adv"),
    ],
)
def test_a_bad_call_is_told_why(tmp_path, monkeypatch, target, output, message):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(advc, ["map", target, "-o", output])
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert message in result.output
