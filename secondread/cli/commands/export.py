"""`secondread export`"""

from pathlib import Path
from typing import Annotated, Literal

import typer

from secondread.cli.options import ConfigFile, Db, Exit, database_to_read, plain_errors, printable, say


def export(
    run: Annotated[str, typer.Argument(metavar="RUN", help="A run's label or id.")],
    what: Annotated[
        Literal["corrected", "findings", "verdicts", "claims"] | None,
        typer.Option(help="Default: the corrected output or, when a format is named, the verdicts."),
    ] = None,
    format: Annotated[
        Literal["csv", "xlsx", "jsonl"] | None,
        typer.Option(help="Not for corrected output. Default: as --output ends, or xlsx; jsonl for claims."),
    ] = None,
    output: Annotated[
        Path,
        typer.Option(
            metavar="PATH",
            show_default=False,
            help="A new file, folder or .zip, or a folder to put it in. Default: the current folder.",
        ),
    ] = Path(),
    db: Db = None,
    config: ConfigFile = None,
) -> None:
    """Write a run's corrected output, findings, verdicts or reviewed claims. Nothing is overwritten."""
    import secondread.export
    from secondread.config import load_config
    from secondread.store.reports.exports import Scope

    with plain_errors(), database_to_read(db) as path:
        load_config(config)
        exported = secondread.export.export(path, Scope(run=run), what, format, output)
    say("\n".join([f"Exported {exported.done}", *exported.warnings, *exported.failures]))
    typer.echo(printable(str(exported.path)))
    if exported.failures:
        raise typer.Exit(Exit.REFUSED)
