"""`advc completion`."""

import os

import click
from click.shell_completion import get_completion_class

_SHELLS = [shell for shell in ("bash", "zsh", "fish", "powershell") if get_completion_class(shell)]
"""Older releases of click lack the last."""


@click.command()
@click.argument("shell", required=False, type=click.Choice(_SHELLS, case_sensitive=False))
@click.pass_context
def command(ctx: click.Context, shell: str | None) -> None:
    """Print the script that makes Tab complete commands and names.

    With no shell named, it is written for your login shell. Put the line for yours in the file named beside it.

    \b
    Example:
      eval "$(advc completion bash)"    # ~/.bashrc
      eval "$(advc completion zsh)"     # ~/.zshrc, after compinit
      advc completion fish | source     # ~/.config/fish/config.fish
    """
    script = get_completion_class(shell or os.path.basename(os.environ.get("SHELL", "")))
    if script is None:
        raise click.UsageError(f"name your shell: {', '.join(_SHELLS)}")
    click.echo(script(ctx.find_root().command, {}, "advc", "_ADVC_COMPLETE").source())
