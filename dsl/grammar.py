"""Runs Lark's LALR parser over the tokens of one line."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from lark import Lark, UnexpectedToken
from lark.lexer import Lexer
from platformdirs import user_cache_path

from advc.dsl import nodes as n
from advc.dsl.builder import Builder
from advc.dsl.lexer import Token

BLOCKS = {
    "STATEMENTS": "statement",
    "MEMBERS": "member",
    "OPTIONS": "option_line",
    "ROWS": "row",
    "RULES": "rule",
    "BOARD_LINES": "board_line",
}
"""The token for each sort of indented block, and the rule that its lines start from."""


class Stuck(Exception):
    """The grammar has no place for the token at this position; one past the last means that the line ends too soon."""

    def __init__(self, position: int) -> None:
        self.position = position


class Reading:
    """A line whose tokens have all been taken. It is complete, or waits for the block that its colon opens."""

    def __init__(self, tokens: list[Token], start: str) -> None:
        state: Any = _lark().parse_interactive(start=start).parser_state
        self._state = state
        self._last = tokens[-1]
        self.node: Any = None
        self.blocks: list[str] = []
        """The sorts of block that may follow."""
        position = 0
        try:
            for token in tokens:
                self._state.feed_token(token)
                position += 1
            if self._last.type == "COLON":
                self.blocks = [
                    block for block in BLOCKS if block in self._state.parse_conf.states[self._state.position]
                ]
            if not self.blocks:
                self._finish()
        except UnexpectedToken:
            raise Stuck(position) from None

    def close(self, block: str, lines: tuple[Any, ...]) -> None:
        self._state.feed_token(Token(block, "", self._last.span, lines))
        self._finish()

    def _finish(self) -> None:
        self.node = self._state.feed_token(Token("$END", "", self._last.span), True)


def attempt(tokens: list[Token], start: str) -> Reading | None:
    try:
        return Reading(with_plain_text(tokens), start) if tokens else None
    except Stuck:
        return None


def with_plain_text(tokens: list[Token]) -> list[Token]:
    """For a line that is only tried: text that has not been parsed yet keeps just its fixed words."""
    return [
        replace(token, value=n.Text(token.span, tuple(part for part in token.value if isinstance(part, str))))
        if isinstance(token.value, list)
        else token
        for token in tokens
    ]


class _OwnTokens(Lexer):
    """Lark wants a lexer, but gets its tokens from ours."""

    def __init__(self, *_: object) -> None:
        pass

    def lex(self, *_: object) -> Iterator[Any]:
        return iter(())


def build(**options: Any) -> Lark:
    return Lark(
        Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8"),
        parser="lalr",
        lexer=_OwnTokens,
        start=["declaration", "expr", *BLOCKS.values()],
        keep_all_tokens=True,
        transformer=Builder(),
        **options,
    )


@cache
def _lark() -> Lark:
    # The table is a pickle, so it lives in the user's own cache folder and never in a shared temporary one.
    # Lark builds it afresh if the file is damaged or was made for another grammar or version.
    with suppress(OSError, RuntimeError):
        return build(cache=str(user_cache_path("advc", appauthor=False, ensure_exists=True) / "grammar.pickle"))
    return build()
