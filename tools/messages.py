"""Shows diagnostics and faults to a designer."""

from collections.abc import Iterable

import click

from advc.dsl import Diagnostic
from advc.tools.streams import harmless


def render(diagnostic: Diagnostic, colour: bool = False) -> str:
    lines = [f"{diagnostic.severity}[{diagnostic.code}]: {diagnostic}"]
    lines += [f"  {note.span.place if note.span else ''} {note.text}" for note in diagnostic.notes]
    return harmless("\n".join(lines))


def show_diagnostics(diagnostics: Iterable[Diagnostic], err: bool = False) -> None:
    for diagnostic in diagnostics:
        click.echo(render(diagnostic) + "\n", err=err)
