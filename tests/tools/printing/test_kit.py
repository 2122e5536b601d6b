from collections import Counter
from textwrap import dedent

import pytest
from click.testing import CliRunner

from advc.dsl import load
from advc.tools.cli import advc
from advc.tools.printing.kit import kit_of
from advc.tools.printing.set_ups import in_words

START = "adventure tale:\n    players = 2..4\nscene first: win\n"
CARD = 'kind card:\n    var worth = 0\n    to tap() "Tap"\n'


@pytest.fixture
def packed(tmp_path):
    def pack(text, players=None, given=None, parts=("cover", "things", "cards", "board", "story"), start=START):
        (tmp_path / "tale.adv").write_text(start + dedent(text), encoding="utf-8")
        return kit_of(load(tmp_path / "tale.adv"), players, given or {}, parts)

    return pack


def copies(kit):
    return Counter(card.face.name for card, _ in kit.cards)


def told(face):
    return [f"{part.head} {part.text}".strip() for part in face.parts]


def test_there_are_enough_copies_for_the_most_players(packed):
    text = f"""{CARD}card ace\ncard two\ncard spare\ncard guard
pile deck of card = [3 of ace, two]
extend player:\n    pile hand of card = [two]
kind fort:\n    var guards: list of card = []
fort keep:\n    guards = [4 of guard]
"""
    assert copies(packed(text)) == {"ace": 3, "two": 5, "spare": 1, "guard": 4, "keep": 1}
    assert copies(packed(text, players=2))["two"] == 3


def test_mere_names_are_no_cards_and_things_with_piles_get_boards(packed):
    kit = packed(
        f"{CARD}kind mood\nmood glum:\n    > Sigh.\noption feeling from [glum]\n"
        "card ace\nkind ship:\n    pile hold of card = [2 of ace]\nship ark\n"
    )
    assert [(card.face.name, home) for card, home in kit.cards] == [("ace", "ark")] * 2
    [ark] = kit.holders
    assert [(zone.label, zone.contents.split()) for zone in ark.zones] == [("Hold", ["2", "×", "ace"])]


def test_a_card_shows_its_place_in_a_list(packed):
    kit = packed(
        f"{CARD}card dawn:\n    > Up.\ncard dusk:\n    > Down.\nkind day:\n    var hours = [dusk, dawn]\nday today\n"
    )
    assert [foot for _, foot in kit.cards] == ["2nd of 2 · today", "1st of 2 · today", ""]


def test_which_fields_are_shown(packed):
    kit = packed("""
    kind goat:
        var max_hunger = 2 + 3 * count(players)
        var hunger = self.max_hunger
        var horns = 0
        var naps = 0
        var bells "Bells" = 0
        var tied = yes
        var lost = no
        var _secret = 7
        owner_name "Owner" means self.holder.name
        status means "{self.horns} horns"
        modify self.horns += 2
    goat billy
    pile pen of goat (active) = [billy]
    to feed(): billy.hunger -= 1
    """)
    assert told(kit.cards[0][0].face) == [
        "Hunger 2 + 3 per player",
        "Horns 0",
        "Bells 0",
        "Tied",
        "This goat has +2 horns.",
    ]


def test_players_and_settings_are_worked_in(packed):
    text = f"{CARD}var gold = 0\ncard ace:\n    worth = 2 * count(players)\n    tap: gold += count(players)\n"
    assert told(packed(text).cards[0][0].face) == ["Worth 2 per player", "Tap Gain 1 gold per player."]
    assert told(packed(text, players=3).cards[0][0].face) == ["Worth 6", "Tap Gain 3 gold."]
    assert told(packed(text, given={"ace.worth": "9"}).cards[0][0].face)[0] == "Worth 9"


def test_numbers_that_follow_no_simple_rule_are_listed():
    assert in_words({1: 6, 2: 6, 3: 6, 4: 4}) == "6 with 1–3 players; 4 with 4 players"
    assert in_words({2: 5, 3: 9, 4: 20}) == "5 / 9 / 20 with 2–4 players"
    assert in_words({1: "a", 2: "b"}) == "a with 1 player; b with 2 players"


def test_a_text_that_means_nothing_before_play_gives_way_to_the_written_one(packed):
    kit = packed(f'{CARD}card ace:\n    text means "{{self.holder.name}}"\n    tap: self.worth += 1\n')
    assert told(kit.cards[0][0].face) == ["Tap This card gains 1 worth."]
    assert [fault.line for fault in kit.faults] == [8]


def test_pieces_made_before_the_first_question_are_printed(packed):
    text = """
    kind pawn:
        icon = "P"
    square s1..s3
    board track:
        s1 -> s2..s3
    scene first:
        for p in players: put new pawn into s2.pieces
        if may(none, "Go?"): win
        lose
    """
    kit = packed(text, start="adventure tale:\n    players = 2..3\n")
    assert [(face.icon, start) for face, start in kit.pieces] == [("P", "s2")] * 3
    assert [len(sheet.squares) for sheet in kit.sheets] == [3]


def test_a_large_board_takes_several_sheets_with_each_square_once(packed):
    kit = packed("square s1..s400\nboard plain:\n    s1 -> s2..s400 -> s1\n")
    assert len(kit.sheets) > 1 and min(sheet.side for sheet in kit.sheets) >= 14
    assert sorted(Counter(square.face.name for sheet in kit.sheets for square in sheet.squares).values()) == [1] * 400


def test_the_booklet(packed):
    text = """
    var gold "Gold" = 0
    to rest():
        > You sleep.
    to pay(n: number) "Pay {n} gold":
        > Clink.
    after rest: gold += 1
    scene last "The end":
        if gold > 2: win
        lose
    scene first "The start":
        > You have {gold} coin{if gold != 1 then "s"}.
        ask "What now?":
            * once "Rest": rest()
            * "Buy" if gold > 1:
                pay(2)
                go last
        go random([first, last])
    """
    sections = packed(text, start="adventure tale:\n    start = first\n").sections
    assert [
        (section.number, section.title, ["".join(line.words) + "|" + "".join(line.then) for line in section.lines])
        for section in sections
    ] == [
        (None, "At any time", ["After each rest:|Gain 1 gold."]),
        (1, "The start", [
            "You have gold coin(s).|",
            "What now?|",
            "Rest|(Only once.) Read 3, and come back.",
            "Buy|(If the gold is 2 or more.) Pay 2 gold. Turn to 2.",
            "Turn to a random one of The start and The end (The end is 2; The start is 1).|",
        ]),
        (2, "The end", ["If the gold is 3 or more:|The adventure is won.", "Otherwise: The adventure is lost.|"]),
        (3, "Rest", ["You sleep.|"]),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("text", "arguments", "status", "message"),
    [
        (START, ["-o", "out.pdf"], 2, "a browser can then save it as a PDF"),
        (START, ["-o", "tale.adv"], 2, "must end in .html"),
        (START, ["-o", "out.html", "--players", "9"], 2, "not 9"),
        (START, ["-o", "out.html", "--set", "gold"], 2, "NAME=VALUE"),
        (START, ["-o", "out.html", "--only", "board"], 2, "nothing of that sort"),
        (f"{START}{CARD}card ace\npile deck of card = [6000 of ace]", ["-o", "out.html"], 2, "6,000 cards"),
        (f"{START}var x = y", ["-o", "out.html"], 1, "tale.adv:4"),
        (f"{START}var x = 1 / (count(players) - 3)", ["-o", "out.html"], 1, "tale.adv:4"),
    ],
)
def test_a_refusal_says_why_and_writes_nothing(tmp_path, monkeypatch, text, arguments, status, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tale.adv").write_text(text)
    result = CliRunner().invoke(advc, ["print", "tale.adv", *arguments])
    assert (result.exit_code, [path.name for path in tmp_path.iterdir()]) == (status, ["tale.adv"])
    assert message in result.output
