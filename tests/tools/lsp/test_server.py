"""Definitions, the outline, formatting, and the server's start and end."""

import re
import subprocess
import sys

import pytest
from lsprotocol import types as lsp
from pytest_lsp import ClientServerConfig

from advc.tools.lsp.colours import SORTS

on_the_server = pytest.mark.asyncio(loop_scope="session")
COMMAND = [sys.executable, "-m", "advc.tools", "lsp"]


@on_the_server
@pytest.mark.parametrize(
    "text, place",
    [
        ('var t = "🐐🐐{go‸ld}"', "b.adv:2:gold"),
        ("var t = b.go‸ld", "b.adv:2:gold"),
        ("var t = ‸b.gold", "b.adv:1:"),
        ("to f(gold: number): f(gol‸d)", "a.adv:3:gold"),
        ("var t = f‸2", "b.adv:3:f1..f3"),
        ("to f(): hi‸t(none, 1)", r"brawl.adv:\d+:hit"),
        ("to f(): hi‸t(none, ", r"brawl.adv:\d+:hit"),
        ("card c:\n    exha‸ust: attack(1)", r"brawl.adv:\d+:exhaust"),
        ("before damage(tar‸get): cancel", r"brawl.adv:\d+:target"),
        ("before damage(target): heal(tar‸get, 1)", "a.adv:3:target"),
        ("use her‸oes", "heroes.adv:1:"),
        ("var n = cou‸nt([1])", "None"),
    ],
)
async def test_definitions(editor, text, place):
    editor.save("b.adv", "# 🐐\nvar gold = 1\nsquare f1..f3\n")
    editor.open(f'use brawl\nuse "b.adv"\n{text}\n')
    assert re.fullmatch(place, str(await editor.definition()))


@on_the_server
async def test_the_outline_of_a_broken_file(editor):
    editor.open(
        'kind k:\n    var legs = 2\n    after roll(sides): cancel\nvar x = (\nk owl "Owl"\n'
        'scene s:\n    win\ntest "": lose'
    )
    found = await editor.client.text_document_document_symbol_async(lsp.DocumentSymbolParams(editor.document))
    assert [(entry.name, entry.detail, [inner.name for inner in entry.children]) for entry in found] == [
        ("k", "kind", ["legs", "after roll"]),
        ("owl", 'k "Owl"', []),
        ("s", "scene", []),
        ('""', "test", []),
    ]
    assert editor.marked(editor.document.uri, found[2].range) == "scene s:\n    win"


@on_the_server
@pytest.mark.parametrize(
    "text, tidy",
    [("scene s:\r\n win #🐐🐐", "scene s:\r\n    win  #🐐🐐\r\n"), ("var  x = (", "var  x = ("), ("", "")],
)
async def test_formatting(editor, text, tidy):
    editor.open(text)
    params = lsp.DocumentFormattingParams(editor.document, lsp.FormattingOptions(2, False))
    assert editor.edited(editor.document.uri, await editor.client.text_document_formatting_async(params) or []) == tidy


@on_the_server
async def test_an_editor_may_count_bytes_and_show_plain_text(tmp_path):
    client = await ClientServerConfig(server_command=COMMAND).start()
    abilities = lsp.ClientCapabilities(general=lsp.GeneralClientCapabilities(position_encodings=["utf-8"]))
    await client.initialize_session(lsp.InitializeParams(abilities))
    uri = (tmp_path / "a.adv").as_uri()
    item = lsp.TextDocumentItem(uri, "adv", 1, 'var t = "🐐" + é\nvar é = "*"  # *')
    client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
    found = await client.text_document_hover_async(
        lsp.HoverParams(lsp.TextDocumentIdentifier(uri), lsp.Position(0, 18))
    )
    await client.shutdown_session()
    await client.stop()
    assert (found.range.start.character, found.range.end.character) == (17, 19)
    assert found.contents.value == 'var é: text = "*"\n\n*'


def test_the_server_leaves_quietly_when_its_editor_is_gone():
    done = subprocess.run(COMMAND, input=b"Content-Length: 3\r\n\r\nabc", capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")


@on_the_server
async def test_colours(editor):
    editor.open('\r\nvar t = "🐐" + f(1)\r\n# c')
    found = await editor.client.text_document_semantic_tokens_full_async(lsp.SemanticTokensParams(editor.document))
    line = column = 0
    coloured = {}
    for down, right, length, sort, _ in zip(*[iter(found.data)] * 5, strict=True):
        line, column = line + down, right if down else column + right
        where = lsp.Range(lsp.Position(line, column), lsp.Position(line, column + length))
        coloured[list(SORTS)[sort]] = coloured.get(list(SORTS)[sort], "") + editor.marked(editor.document.uri, where)
    assert coloured == {"keyword": "var", "string": '"🐐"', "function": "f", "number": "1", "comment": "# c"}
