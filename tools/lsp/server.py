"""Speaks the Language Server Protocol, and hands each request to the file of its feature."""

import asyncio
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib.metadata import version
from typing import Any

from lsprotocol import types as lsp
from pygls.exceptions import FeatureNotificationError, JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method
from pygls.uris import to_fs_path

from advc.dsl import CheckFailed
from advc.dsl.source import Span
from advc.tools.formatting import formatted
from advc.tools.lsp import diagnostics, hover, renaming
from advc.tools.lsp.colours import SORTS, colours
from advc.tools.lsp.completion import completions
from advc.tools.lsp.desk import Analysis, Desk
from advc.tools.lsp.mentions import Mention, file_at, mention_at
from advc.tools.lsp.outline import outline
from advc.tools.lsp.pages import Page

_PAUSE = 0.1
"""Seconds without a keystroke before the files are checked again."""

AtCursor = lsp.HoverParams | lsp.DefinitionParams | lsp.ReferenceParams | lsp.PrepareRenameParams | lsp.RenameParams


class _Protocol(LanguageServerProtocol):
    @lsp_method(lsp.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: lsp.DidChangeTextDocumentParams) -> Iterator[Any]:
        """Leaves the edit to us: pygls also ends lines where editors do not, as at U+2028, and bends the range."""
        yield self.fm.features[lsp.TEXT_DOCUMENT_DID_CHANGE], (params,), None


class Server(LanguageServer):
    def __init__(self) -> None:
        super().__init__("advc", version("advc"), protocol_cls=_Protocol)
        self.desk = Desk()
        self._shown: dict[str, list[lsp.Diagnostic]] = {}
        self._touched: dict[str, None] = {}
        """The URIs whose diagnostics are sent even if they have not changed, since the editor waits for them."""
        self._checking: asyncio.Task[None] | None = None

    def check_soon(self, uri: str | None = None) -> None:
        self._touched |= {uri: None} if uri else {}
        if self._checking:
            self._checking.cancel()
        self._checking = asyncio.ensure_future(self._check())

    async def _check(self) -> None:
        await asyncio.sleep(_PAUSE)
        desk, analyses = self.desk, []
        try:
            # Nobody edits a bundled file, and nearly every file uses one.
            keys = [source.key for path in desk.open if not (source := desk.source(path)).bundled]
            for analysis in desk.analyses_around(desk.open, keys):
                analyses.append(analysis)
                await asyncio.sleep(0.001)  # Lets requests, and the next keystroke, come between.
            desk.keep_only(analyses)
            self._publish(diagnostics.by_file(desk, analyses))
        except Exception as error:
            self.report_server_error(error, FeatureNotificationError)

    def _publish(self, found: dict[str, list[lsp.Diagnostic]]) -> None:
        versions = {page.uri: page.version for page in self.desk.open.values()}
        for uri in self._touched | found | self._shown:
            if uri in self._touched or found.get(uri) != self._shown.get(uri):
                self.text_document_publish_diagnostics(
                    lsp.PublishDiagnosticsParams(uri, found.get(uri, []), versions.get(uri))
                )
        self._shown, self._touched = found, {}

    def look(self, params: AtCursor) -> tuple[Analysis, int, Mention | None]:
        """The file's analysis, the cursor's offset, and the name there."""
        analysis = self.desk.analysis(self.desk.path_of(params.text_document.uri))
        source = analysis.program.root.source
        offset = self.desk.page(source).offset_of(params.position, source)
        return analysis, offset, mention_at(analysis.program, analysis.mentions, offset)


server = Server()


def serve() -> None:
    # pygls logs a traceback even for a request that we refuse on purpose; the editor is told of every failure anyway.
    logging.getLogger("pygls").setLevel(logging.CRITICAL)
    server.start_io()


@server.feature(lsp.INITIALIZE)
@server.feature(lsp.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
def _take_folders(ls: Server, params: Any) -> None:
    uris = [folder.uri for folder in ls.workspace.folders.values()] or [ls.workspace.root_uri or ""]
    ls.desk.folders = [os.path.normpath(path) for uri in uris if (path := to_fs_path(uri))]
    counting = ls.workspace.position_encoding
    ls.desk.counting = lsp.PositionEncodingKind(counting or "utf-16").value


@server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
def _open(ls: Server, params: lsp.DidOpenTextDocumentParams) -> None:
    document = params.text_document
    ls.desk.open[ls.desk.path_of(document.uri)] = Page(document.uri, document.text, ls.desk.counting, document.version)
    ls.check_soon(document.uri)


@server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
def _change(ls: Server, params: lsp.DidChangeTextDocumentParams) -> None:
    path = ls.desk.path_of(params.text_document.uri)
    for change in params.content_changes:
        page = ls.desk.open[path]
        text = change.text
        if isinstance(change, lsp.TextDocumentContentChangePartial):
            text = page.replaced(change.range, text)
        ls.desk.open[path] = replace(page, text=text, version=params.text_document.version)
    ls.check_soon(params.text_document.uri)


@server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
def _close(ls: Server, params: lsp.DidCloseTextDocumentParams) -> None:
    ls.desk.open.pop(ls.desk.path_of(params.text_document.uri), None)
    ls.check_soon(params.text_document.uri)


@server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
@server.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def _disk_changed(ls: Server, params: Any) -> None:
    ls.check_soon()


@server.feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=[".", "{", "/"]))
def _complete(ls: Server, params: lsp.CompletionParams) -> lsp.CompletionList:
    items = completions(ls.desk, ls.desk.path_of(params.text_document.uri), params.position)
    return lsp.CompletionList(is_incomplete=False, items=items)


@server.feature(lsp.TEXT_DOCUMENT_HOVER)
def _hover(ls: Server, params: lsp.HoverParams) -> lsp.Hover | None:
    analysis, offset, mention = ls.look(params)
    abilities = ls.client_capabilities.text_document
    markdown = lsp.MarkupKind.Markdown in ((abilities and abilities.hover and abilities.hover.content_format) or ())
    if mention:
        return lsp.Hover(hover.about_name(analysis.program, mention, markdown), ls.desk.location(mention.span).range)
    file = file_at(analysis.program, offset)
    return lsp.Hover(hover.about_file(file, markdown)) if file else None


@server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
def _definition(ls: Server, params: lsp.DefinitionParams) -> lsp.Location | None:
    analysis, offset, mention = ls.look(params)
    if mention:
        span = mention.origin.span if mention.meaning.span == mention.span else mention.meaning.span
        return ls.desk.location(span) if span else None
    file = file_at(analysis.program, offset)
    return ls.desk.location(Span(file.source, 0, 0)) if file else None


@server.feature(lsp.TEXT_DOCUMENT_REFERENCES)
def _references(ls: Server, params: lsp.ReferenceParams) -> list[lsp.Location]:
    mention = ls.look(params)[2]
    found = renaming.references(ls.desk, ls.desk.path_of(params.text_document.uri), mention) if mention else []
    return [ls.desk.location(one.span) for one in found if params.context.include_declaration or not one.declares]


@contextmanager
def _telling_refusals() -> Iterator[None]:
    try:
        yield
    except renaming.Refused as refusal:
        raise JsonRpcException(str(refusal), lsp.LSPErrorCodes.RequestFailed.value) from None


@server.feature(lsp.TEXT_DOCUMENT_PREPARE_RENAME)
def _prepare_rename(ls: Server, params: lsp.PrepareRenameParams) -> lsp.Range | None:
    mention = ls.look(params)[2]
    with _telling_refusals():
        return ls.desk.location(renaming.insist_on_renamable(mention).span).range if mention else None


@server.feature(lsp.TEXT_DOCUMENT_RENAME)
def _rename(ls: Server, params: lsp.RenameParams) -> lsp.WorkspaceEdit:
    with _telling_refusals():
        mention = renaming.insist_on_renamable(ls.look(params)[2])
        return renaming.rename(ls.desk, ls.desk.path_of(params.text_document.uri), mention, params.new_name)


@server.feature(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def _outline(ls: Server, params: lsp.DocumentSymbolParams) -> list[lsp.DocumentSymbol]:
    source = ls.desk.source(ls.desk.path_of(params.text_document.uri))
    return outline(source, ls.desk.page(source))


@server.feature(lsp.TEXT_DOCUMENT_FORMATTING)
def _format(ls: Server, params: lsp.DocumentFormattingParams) -> list[lsp.TextEdit] | None:
    """The line ends stay, since they are the editor's business. A file that does not parse stays as it is."""
    source = ls.desk.source(ls.desk.path_of(params.text_document.uri))
    page = ls.desk.page(source)
    try:
        text = formatted(source).replace("\n", page.line_end)
    except CheckFailed:
        return None
    return [] if text == page.text else [lsp.TextEdit(page.whole, text)]


@server.feature(lsp.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, lsp.SemanticTokensLegend(list(SORTS), []))
def _colours(ls: Server, params: lsp.SemanticTokensParams) -> lsp.SemanticTokens:
    return lsp.SemanticTokens(colours(ls.desk.page(ls.desk.source(ls.desk.path_of(params.text_document.uri)))))
