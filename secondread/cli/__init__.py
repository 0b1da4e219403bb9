"""The `secondread` command. Each command imports what it needs when it runs, so that help is instant."""

import typer

from secondread.cli.commands.backup import backup
from secondread.cli.commands.calibrate import calibrate
from secondread.cli.commands.compare import compare
from secondread.cli.commands.evaluate import evaluate
from secondread.cli.commands.export import export
from secondread.cli.commands.norms import norms
from secondread.cli.commands.serve import demo, serve
from secondread.cli.commands.tokens import tokens
from secondread.cli.commands.verify import verify

app = typer.Typer(
    help="Check legal AI output against its source, and review what looks wrong.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (demo, serve, evaluate, calibrate, compare, export, verify, backup):
    app.command()(command)
app.add_typer(norms, name="norms")
app.add_typer(tokens, name="tokens")


def main() -> None:
    app(prog_name="secondread")
