"""Parses a file into effect objects, reporting each mistake once and going on after it."""

from dataclasses import dataclass, field, replace
from typing import Any, cast

from advc.dsl import limits
from advc.dsl import nodes as n
from advc.dsl.diagnostics import Diagnostic, Report
from advc.dsl.grammar import BLOCKS, Reading, Stuck, attempt
from advc.dsl.lexer import Line, Token, lex
from advc.dsl.outline import outline, reach
from advc.dsl.repairs import diagnose, guess_block
from advc.dsl.source import Source, Span

_NOT_OPERATORS = (n.Name, n.Constant, n.Dice, n.Text, n.ListLiteral, n.MapLiteral, n.Builder)


@dataclass(slots=True)
class Parsed:
    declarations: tuple[n.Declaration, ...] = ()
    doubtful: set[str] = field(default_factory=set)
    """Names in lines that could not be read. They may be declared there, so nobody is told that they are unknown."""
    incomplete: bool = False
    """Whether any name at all may be declared in what could not be read."""


def parse(source: Source, report: Report) -> Parsed:
    if source.parsed is None:
        own = Report()
        source.parsed = _parse(source, own), own
    parsed, own = cast(tuple[Parsed, Report], source.parsed)
    report.take_over(own)
    # The checker adds doubts of its own, which hold for one program only.
    return replace(parsed, doubtful=set(parsed.doubtful))


def _parse(source: Source, report: Report) -> Parsed:
    if flaw := source.flaw:
        span = Span(source, flaw.offset, min(flaw.offset + 1, len(source.text)))
        report.error(flaw.code, span, flaw.message, flaw.hint)
        return Parsed(incomplete=True)
    with limits.DeepStack():
        return _Parser(report).file(source)


def parse_expression(source: Source, report: Report) -> n.Expr:
    whole = Span(source, 0, len(source.text))
    lines = [] if source.flaw else lex(source)
    if len(lines) != 1:
        report.error("syntax", whole, "one expression is needed here")
        return n.Broken(whole)
    with limits.DeepStack():
        return _Parser(report).expression(lines[0])


class _Parser:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.parsed = Parsed()
        self.guessed: list[Span] = []
        """Where the parser went on by a guess, so that the checker should keep quiet."""
        self.said: set[str] = set()
        """The `once` marks of the repairs reported so far."""
        self.top: Line | None = None
        """The top-level line that is being read."""

    def file(self, source: Source) -> Parsed:
        top, mistakes = outline(lex(source))
        for mistake, under in mistakes:
            self.report.add(mistake)
            self.report.hush(reach(under))
            self._doubt(under, deep=True)
        self.parsed.declarations = self._block(top, "declaration")
        for span in self.guessed:
            self.report.hush(span)
        return self.parsed

    def expression(self, line: Line) -> n.Expr:
        reading = self._read(line, "expr")
        node: n.Expr = reading.node if reading else n.Broken(line.span)
        return node

    def _block(self, lines: list[Line], start: str) -> tuple[Any, ...]:
        found: list[Any] = []
        waiting = lines[::-1]
        while waiting:
            line = waiting.pop()
            if start == "declaration":
                self.top = line
            reading = self._read(line, start)
            if reading is None:
                self._doubt(line, deep=start != "statement")
                if line.children and (block := guess_block(line, start)):
                    self._block(line.children, BLOCKS[block])
                found.append(n.Broken(line.span))
                continue
            if reading.blocks and line.children:
                block = "ROWS" if "ROWS" in reading.blocks and _opens_rows(line.children) else reading.blocks[0]
                reading.close(block, self._block(line.children, BLOCKS[block]))
            elif reading.blocks:
                self._missing_block(line, reading, start, waiting)
            elif line.children:
                self._stray_indent(line)
                waiting += reversed(line.children)
            found.append(self._within_limits(reading.node, line))
        return self._join_elses(found, start) if start in ("statement", "option_line") else tuple(found)

    def _read(self, line: Line, start: str) -> Reading | None:
        """Reads the line's own tokens, or else reports why not and reads what was likely meant, if that is clear."""
        for token in line.tokens:
            if isinstance(token.value, list):
                token.value = self._text(token)
        position = 0
        if not line.problem and line.tokens:
            try:
                reading = Reading(line.tokens, start)
                if reading.blocks or not line.children:
                    return reading
                position = len(line.tokens)
                if not attempt([*line.tokens, Token("COLON", ":", line.span)], start):
                    return reading
            except Stuck as stuck:
                position = stuck.position
        repair, mended = diagnose(line, start, position)
        if repair.once is None or repair.once not in self.said:
            self.report.error(repair.code, repair.span, repair.message, repair.hint)
        if repair.once:
            self.said.add(repair.once)
        self.guessed.append(line.span)
        if mended and mended.blocks and not line.children:
            return None
        return mended

    def _text(self, token: Token) -> n.Text:
        parts: list[str | n.Expr] = []
        words: list[str] = []
        for part in token.value:
            if isinstance(part, str):
                words.append(part)
            else:
                parts += ["".join(words), self._within_limits(self.expression(part), part)]
                words = []
        return n.Text(token.span, tuple([part for part in (*parts, "".join(words)) if part != ""]))

    def _missing_block(self, line: Line, reading: Reading, start: str, waiting: list[Line]) -> None:
        meant = waiting[-1] if waiting else None
        if meant and any(attempt(meant.tokens, BLOCKS[block]) for block in reading.blocks):
            message = f"this line is not indented, so the block that line {line.span.line} opens is empty"
            self.report.error("missing-block", meant.span, message, "indent the lines that belong to that block")
            while waiting and not waiting[-1].problem and not attempt(waiting[-1].tokens, start):
                self._doubt(waiting.pop(), deep=True)
            self._doubt(meant, deep=False)
            self.guessed.append(reach(meant))
        else:
            hint = "write the block below it, indented, or take the `:` away"
            self.report.error("missing-block", line.tokens[-1].span, "nothing follows this `:`", hint)
        reading.close(reading.blocks[0], (n.Broken(line.span),))
        self._guess_declaration()

    def _stray_indent(self, line: Line) -> None:
        first = line.children[0]
        message = "this line is indented further than the one above, which opens no block"
        self.report.error("bad-indent", first.span, message, f"line it up with line {line.span.line}")
        self.report.hush(first.span.to(reach(line)))
        self._guess_declaration()

    def _guess_declaration(self) -> None:
        if self.top:
            self.guessed.append(reach(self.top))

    def _join_elses(self, lines: list[Any], start: str) -> tuple[Any, ...]:
        joined: list[Any] = []
        branches: list[tuple[n.Expr, n.Block]] = []
        for position, line in enumerate(lines):
            following = lines[position + 1] if position + 1 < len(lines) else None
            if not isinstance(line, n.Else):
                branches = list(line.branches) if isinstance(line, n.If) else []
                joined.append(line)
            elif start == "option_line" and following is None:
                joined.append(line)
            elif branches:
                if line.condition is not None:
                    branches.append((line.condition, line.body))
                if line.condition is None or not isinstance(following, n.Else):
                    otherwise = line.body if line.condition is None else None
                    joined[-1] = replace(joined[-1], branches=tuple(branches), otherwise=otherwise)
                    branches = []
            else:
                if not (self.guessed and self.top and reach(self.top).holds(self.guessed[-1])):
                    self.report.add(_stray_else(line, start))
                    self.guessed.append(line.span)
                joined.append(n.Broken(line.span))
        return tuple(joined)

    def _within_limits(self, node: Any, line: Line) -> Any:
        """Refuses a line whose operators nest too deep for the passes that follow."""
        if len(line.tokens) <= limits.NESTING:
            return node
        waiting = [(node, 0)]
        while waiting:
            current, depth = waiting.pop()
            if depth > limits.NESTING:
                message = f"more than {limits.NESTING} operators are nested or strung together here"
                self.report.error("nested-too-deep", line.span, message, "work out a part first, with `let`")
                self._doubt(line, deep=False)
                return n.Broken(line.span)
            counts = isinstance(current, n.Expr | n.TypeOf) and not isinstance(current, _NOT_OPERATORS)
            deeper = depth + counts + len(getattr(current, "loops", ()))
            waiting += [(child, depth if isinstance(child, n.Argument) else deeper) for child in n.children(current)]
        return node

    def _doubt(self, line: Line, deep: bool) -> None:
        tokens = line.tokens + [token for child in line.children if deep for token in child.tokens[:3]]
        self.parsed.doubtful.update(token.text for token in tokens)
        if any(token.text.lower() in ("use", "import", "include") for token in line.tokens[:1]):
            self.parsed.incomplete = True


def _opens_rows(lines: list[Line]) -> bool:
    return any(token.type in ("NUMBER", "MINUS") for line in lines[:2] for token in line.tokens[:1])


def _stray_else(line: n.Else, start: str) -> Diagnostic:
    if start == "option_line":
        return Diagnostic("error", "stray-else", line.span, "the `else` of an `ask` comes last", "move it down")
    hint = "put it right after the block of its `if`, indented as far as that `if`"
    return Diagnostic("error", "stray-else", line.span, "this `else` has no `if`", hint)
