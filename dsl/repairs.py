"""Says what is wrong with a line that does not parse, by trying what people usually meant.

A repair with tokens counts only if the line then parses, so its hint is known to work, and checking goes on as if the
designer had taken it.
"""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from advc.dsl.grammar import Reading, attempt
from advc.dsl.lexer import RESERVED, SIGNS, Line, Token
from advc.dsl.source import Span

_RESPELLINGS = {
    "=": "==", "&&": "and", "||": "or", "!": "not", "elif": "else if", "elseif": "else if", "elsif": "else if",
    "<>": "!=", "=>": ">=", "=<": "<=", "===": "==", "==": "=", "–": "-", "−": "-", "→": "->", "≥": ">=", "≤": "<=",
    "goto": "go", "go to": "go", "def": "to", "import": "use", "var": "let", "let": "var", "in": "into",
}  # fmt: skip
_PLACES = {
    "declaration": "at the left edge of the file",
    "member": "in a kind or a thing",
    "statement": "in a scene, a procedure, a hook or a test",
    "option_line": "under an `ask`",
    "row": "under a `table`",
    "rule": "in a kind, a thing or an `until`",
    "board_line": "under a `board`",
}


@dataclass(frozen=True, slots=True)
class Repair:
    code: str
    span: Span
    message: str
    hint: str | None
    tokens: list[Token] | None = None
    """The line as it was likely meant; None if the diagnosis needs no proof."""
    once: str | None = None
    """Repairs with the same mark are one mistake, reported at the first."""


def diagnose(line: Line, start: str, position: int) -> tuple[Repair, Reading | None]:
    """The likeliest cause of the parser's being stuck at `position`, and the mended line if there is one."""
    for repair in _repairs(line, start, position):
        if repair.tokens is None:
            return repair, None
        if reading := attempt(repair.tokens, start):
            return repair, reading
    return _last_resort(line, position), None


def guess_block(line: Line, start: str) -> str | None:
    """What sort of block stands under a line that could not be read, if that is clear."""
    first = line.children[0].tokens[:1]
    if first and first[0].type == "STAR":
        return "OPTIONS"
    if first and first[0].type == "NUMBER":
        return "ROWS"
    heading = line.tokens[0].text if line.tokens else ""
    if heading in ("scene", "to", "test", "if", "else", "for", "repeat", "before", "after", "once", "*"):
        return "STATEMENTS"
    return "MEMBERS" if heading in ("kind", "extend") and start == "declaration" else None


def _repairs(line: Line, start: str, position: int) -> Iterator[Repair]:
    tokens = line.tokens
    sentence = start in ("statement", "member") and _reads_as_a_sentence(tokens)
    forgotten_mark = Repair(
        "missing-prose-mark", line.span, "this reads like prose, but has no `>`", "start the line with `> `"
    )
    if problem := line.problem:
        yield forgotten_mark if sentence else Repair(problem.code, problem.span, problem.message, problem.hint)
    if not tokens:
        hint = "put a name between them, or write `\\{\\}` for the characters themselves"
        yield Repair("syntax", line.span, "there is nothing in these braces", hint)
    last = tokens[-1]
    yield Repair("missing-colon", last.span, "a `:` is missing here", "end the line with `:`", _then(tokens, ":"))
    yield from _decimal(tokens)
    yield from _respellings(tokens, position)
    if start == "option_line" and (tokens[0].type != "STAR"):
        bullet = tokens[0].type in ("MINUS", "PLUS", "DASH", "STRAY")
        mended = [*_spelt("*", tokens[0]), *tokens[bullet:]]
        yield Repair("missing-star", tokens[0].span, "an option starts with `*`", "start the line with `* `", mended)
    if sentence:
        yield forgotten_mark
    if 0 < position < len(tokens) and start != "expr":
        mended = [*_then(tokens[:position], ":"), *tokens[position:]]
        yield Repair("missing-colon", tokens[position - 1].span, "a `:` is missing here", "put `:` after it", mended)
    for other, place in _PLACES.items():
        if start != "expr" and position <= 1 and attempt(tokens, other):
            yield Repair("misplaced", line.span, f"this line cannot stand {_PLACES[start]}", f"it belongs {place}")
    yield from _taken_names(tokens, position)


def _spelt(words: str, at: Token) -> list[Token]:
    return [Token(SIGNS.get(word) or word.upper(), word, at.span) for word in words.split()]


def _then(tokens: list[Token], sign: str) -> list[Token]:
    return [*tokens, *_spelt(sign, tokens[-1])]


def _reads_as_a_sentence(tokens: list[Token]) -> bool:
    words = [token for token in tokens[:4] if token.text.isalpha()]
    code = any(token.type in ("EQUAL", "SAME", "ADD", "SUBTRACT", "MEANS") for token in tokens)
    if code or len(words) < 2 or tokens[0].type != "NAME" or tokens[-1].type == "COLON":
        return False
    return tokens[0].text[0].isupper() or tokens[-1].text in (".", "!", "?")


def _decimal(tokens: list[Token]) -> Iterator[Repair]:
    for whole, point, part in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if (whole.type, point.type, part.type) == ("NUMBER", "DOT", "NUMBER"):
            span = whole.span.to(part.span)
            hint = "round it, or count in smaller units; for a range, write two dots"
            yield Repair("decimal-number", span, f"numbers are whole, and `{span.text}` is not", hint)


def _respellings(tokens: list[Token], position: int) -> Iterator[Repair]:
    """Tries the language's own spelling for the words or signs where the parser is stuck."""
    for length in (2, 1):
        for first in (position, position - 1):
            run = tokens[first : first + length]
            if first < 0 or len(run) < length:
                continue
            span = run[0].span.to(run[-1].span)
            right = _RESPELLINGS.get(span.text) or (span.text.lower() if span.text.lower() in RESERVED else None)
            if right is None or right == span.text:
                continue
            mended, at = tokens[:first], first
            while at < len(tokens):
                same = [token.text for token in tokens[at : at + length]] == [token.text for token in run]
                mended += _spelt(right, tokens[at]) if same else [tokens[at]]
                at += length if same else 1
            only_here = [*tokens[:first], *_spelt(right, run[0]), *tokens[first + length :]]
            for candidate in (only_here, mended):
                yield Repair("wrong-sign", span, f"`{span.text}` does not fit here", f"write `{right}`", candidate)


def _taken_names(tokens: list[Token], position: int) -> Iterator[Repair]:
    for token in tokens[max(position - 1, 0) : position + 1][::-1]:
        if token.type == "DICE":
            named = [Token("NAME", t.text, t.span) if t.type == "DICE" else t for t in tokens]
            message = f"`{token.text}` is a roll of dice, so it cannot be a name"
            yield Repair("dice-as-name", token.span, message, "start the name with another letter", named, "dice")
        elif token.text in RESERVED:
            named = [Token("NAME", t.text, t.span) if t.text == token.text else t for t in tokens]
            message = f"`{token.text}` is a word of the language, so it cannot be a name"
            hint = f"choose another name, such as `my_{token.text}`"
            yield Repair("reserved-word", token.span, message, hint, named, token.text)


def _last_resort(line: Line, position: int) -> Repair:
    if position >= len(line.tokens):
        last = line.tokens[-1]
        return Repair("syntax", last.span, f"something is missing after `{last.span.text[:40]}`", "finish the line")
    token = line.tokens[position]
    if token.type == "STRAY":
        odd = next((sign for sign in token.text if not f"_{sign}".isidentifier()), None)
        if odd is None:
            return Repair("syntax", token.span, f"`{token.text}` is neither a number nor a name", "start with a letter")
        name = unicodedata.name(odd, f"U+{ord(odd):04X}").lower()
        return Repair("stray-character", token.span, f"`{odd}` ({name}) means nothing here", "take it out")
    return Repair("syntax", token.span, f"I did not expect `{token.span.text[:40]}` here", None)
