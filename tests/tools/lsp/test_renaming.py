"""References, and renaming. In the examples, § stands wherever the name that is renamed does."""

import pytest
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

pytestmark = pytest.mark.asyncio(loop_scope="session")

EXAMPLES = {
    "a var, but not in prose, comments or as another's name": (
        'var §‸ = 1  # old\nto old(): § += 1\nto f(old: number):\n    > old {old}\nvar t = "🐐 old {§}{a.§}"'
    ),
    "a kind": "kind §‸\n§ owl\npile p of §\nextend §: var x = 1\nto f(old: §): f(first(every §) as §)",
    "a member": "kind k:\n    var § = 1\nk owl:\n    §‸ = 2\n    modify self.§ += 1\nkind j:\n    var old = owl.§",
    "a slot": "kind k:\n    to §()\nk owl:\n    §: lose\nto f():\n    if owl has §‸: owl.§()",
    "a pile": "kind k:\n    pile §‸ of k\n    while in §:\n        after roll: cancel",
    "a procedure": "to §‸(): leave §\nonce per § before §: forget(§)\nto f():\n    until § ends: after §: §()",
    "a parameter, with its hooks and named arguments": (
        'to f(§‸: number, b: number = §) "Do {§}"\nbefore f(§): § += 1\nafter f(§ as old): f(§ = old)'
    ),
    "a slot's parameter": "kind k:\n    to greet(§: number)\nk owl:\n    greet:\n        > {§‸}",
    "a local, though another procedure is broken": "to f():\n    let §‸ = 1\n    § += 1\nto g():\n    let old = (",
    "a scene": "adventure a:\n    start = §\nscene §‸:\n    if visits(§) > 1: retry §\n    win",
    "a square": "square §‸\nboard b:\n    § -> §\n    | § .",
    "a thing, in the ids that tests answer with": (
        'kind k\nk §‸\ntest "old":\n    answer("§", "take:§#2", "older")\n    expect "x:y,§" in offered\n'
        '    expect said("old")'
    ),
}


@pytest.mark.parametrize("name", EXAMPLES)
async def test_renaming(editor, name):
    editor.open(EXAMPLES[name].replace("§", "old"))
    assert await editor.rename("größer") == {"a.adv": EXAMPLES[name].replace("§", "größer").replace("‸", "")}


async def test_closed_files_near_and_far_are_found(editor):
    editor.save("parts/a.adv", "var gold = 1\n")
    editor.save("main.adv", 'use "parts/a.adv"\r\nvar t = "e\u0301🐐{gold}"\r\n', "utf-8-sig")
    editor.save("tests/t.adv", 'use "../main.adv"\nvar more = gold\n', "utf-16")
    editor.save("stranger.adv", "var gold = 2\nvar more = gold\n")
    editor.open("\nvar go‸ld = 1\n", "parts/a.adv")
    assert await editor.references() == ["a.adv:2:gold", "main.adv:2:gold", "t.adv:2:gold"]
    assert await editor.references(declaration=False) == ["main.adv:2:gold", "t.adv:2:gold"]
    assert await editor.rename("coins") == {
        "a.adv": "\nvar coins = 1\n",
        "main.adv": 'use "parts/a.adv"\r\nvar t = "e\u0301🐐{coins}"\r\n',
        "t.adv": 'use "../main.adv"\nvar more = coins\n',
    }


async def test_a_user_that_cannot_be_read_is_not_left_behind(editor):
    editor.save("main.adv", 'use "a.adv"\n# café\nvar more = gold\n', "cp1252")
    editor.open("var go‸ld = 1\n")
    with pytest.raises(JsonRpcException, match="main.adv:3"):
        await editor.rename("coins")


async def test_references_reach_into_bundled_files(editor):
    editor.open("use brawl\nto f(): hit_a‸ll(1)\n")
    assert {place.split(":")[0] for place in await editor.references()} >= {"a.adv", "brawl.adv"}


async def test_a_hook_gets_a_name_of_its_own_for_a_bundled_parameter(editor):
    editor.open("use brawl\nbefore damage(target): heal(tar‸get, 1)\nafter damage(target): cancel")
    assert await editor.rename("victim") == {
        "a.adv": "use brawl\nbefore damage(target as victim): heal(victim, 1)\nafter damage(target): cancel"
    }


@pytest.mark.parametrize(
    "text, name, why",
    [
        ("var a‸ = 1", "scene", "reserved word"),
        ("var a‸ = 1", "d6", "dice"),
        ("var a‸ = 1", "two words", "letters, digits"),
        ("var a‸ = 1", "", "letters, digits"),
        ("var a‸ = 1\nvar b = 2", "b", "declared twice"),
        ("var a‸ = 1\nto f(b: number): f(a)", "b", "already means"),
        ("use brawl\nvar a‸ = 1\nvar b = fate_pool", "fate_pool", "already means"),
        ("var a‸ = 1\nto f(): a += (", "b", "hides what `a` means at .*a.adv:2"),
        ("kind k: var a‸ = 1\nvar x = nobody\nvar y = x.a", "b", "hides what `a` means at .*a.adv:3"),
        ("use brawl\nto f(): hi‸t(none, 1)", "b", "bundled"),
        ("var a = cou‸nt([1])", "b", "built in"),
        ("square f1..f3\nvar a = f‸1", "b", "one of the run"),
        ("# a‸", "b", "no name here"),
    ],
)
async def test_what_would_do_harm_is_refused(editor, text, name, why):
    editor.open(text)
    with pytest.raises(JsonRpcException, match=why):
        await editor.rename(name)


async def test_the_editor_learns_beforehand_what_is_renamed(editor):
    editor.open('var gold = 1\nvar t = "🐐{go‸ld}"')
    where = await editor.client.text_document_prepare_rename_async(
        lsp.PrepareRenameParams(editor.document, editor.cursor)
    )
    assert editor.marked(editor.document.uri, where) == "gold"
