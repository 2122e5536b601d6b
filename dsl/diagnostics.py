"""Errors and warnings as data. What each code means stands in `codes.toml`."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from advc.dsl.source import Span


@dataclass(frozen=True, slots=True)
class Note:
    """Another place that helps to explain a diagnostic or a fault."""

    text: str
    span: Span | None = None


@dataclass(frozen=True, slots=True)
class Diagnostic:
    severity: Literal["error", "warning"]
    code: str
    span: Span
    message: str
    hint: str | None = None
    notes: tuple[Note, ...] = ()

    @property
    def file(self) -> str:
        return self.span.source.path

    @property
    def line(self) -> int:
        return self.span.line

    @property
    def column(self) -> int:
        return self.span.source.position(self.span.start)[1]

    @property
    def end_line(self) -> int:
        return self.span.source.position(self.span.end)[0]

    @property
    def end_column(self) -> int:
        return self.span.source.position(self.span.end)[1]

    def __str__(self) -> str:
        return f"{self.span.place}: {self.message}" + (f" ({self.hint})" if self.hint else "")


class CheckFailed(Exception):
    """A program has errors. `diagnostics` holds them and its warnings."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = list(diagnostics)
        self.errors = [found for found in self.diagnostics if found.severity == "error"]
        super().__init__("\n".join(str(error) for error in self.errors))


class Report:
    """Collects the diagnostics of one check, and keeps one mistake from giving more than one error."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, Span], Diagnostic] = {}
        self._hushed: set[tuple[str, int]] = set()
        self.troubles = 0
        """Counts every error met, also those kept quiet: whatever was checked while it rose cannot be run."""
        self.failed = False
        """Whether an error has been reported."""

    def error(self, code: str, span: Span, message: str, hint: str | None = None, *notes: Note) -> None:
        self.add(Diagnostic("error", code, span, message, hint, notes))

    def warn(self, code: str, span: Span, message: str, hint: str | None = None, *notes: Note) -> None:
        self.add(Diagnostic("warning", code, span, message, hint, notes))

    def add(self, diagnostic: Diagnostic) -> None:
        span = diagnostic.span
        self.troubles += diagnostic.severity == "error"
        if (span.source.key, span.line) not in self._hushed:
            self.failed |= diagnostic.severity == "error"
            message, hint = _brief(diagnostic.message), diagnostic.hint and _brief(diagnostic.hint)
            self._found.setdefault((diagnostic.code, span), replace(diagnostic, message=message, hint=hint))

    def take_over(self, other: "Report") -> None:
        self._found |= other._found
        self._hushed |= other._hushed
        self.troubles += other.troubles
        self.failed |= other.failed

    def follow_on(self) -> None:
        """Notes a trouble that only follows from an error already reported."""
        self.troubles += 1

    def hush(self, span: Span) -> None:
        """From now on, drops what is found on these lines: the parser had to guess what they mean."""
        last = span.source.position(span.end)[0]
        self._hushed.update((span.source.key, line) for line in range(span.line, last + 1))

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """By file, the bundled ones last, and then from top to bottom."""
        return sorted(self._found.values(), key=lambda d: (d.span.source.bundled, d.file, d.span.start))


def _brief(sentence: str) -> str:
    """With the source that it quotes on one line, and cut short if it is long."""
    parts = sentence.split("`")
    quoted = [" ".join(row.strip() for row in part.split("\n")) if "\n" in part else part for part in parts[1::2]]
    parts[1::2] = [part if len(part) <= 100 else f"{part[:60]}…{part[-20:]}" for part in quoted]
    return "`".join(parts)[:1000]
