"""The `secondread` command. Each command imports what it needs when it runs, so that help is instant."""

import typer

from secondread.cli.calibrate import calibrate
from secondread.cli.evaluate import evaluate
from secondread.cli.norms import norms
from secondread.cli.serve import demo, serve

app = typer.Typer(
    help="Check legal AI output against its source, and review what looks wrong.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (demo, serve, evaluate, calibrate):
    app.command()(command)
app.add_typer(norms, name="norms")


def main() -> None:
    app(prog_name="secondread")
