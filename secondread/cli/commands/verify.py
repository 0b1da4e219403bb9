"""`secondread verify`."""

from typing import Annotated

import typer

from secondread.cli.options import ConfigFile, Db, Exit, database_to_read, plain_errors


def verify(
    head: Annotated[
        str | None,
        typer.Option(metavar="HASH", help="A head printed earlier, which must still be in the chain."),
    ] = None,
    db: Db = None,
    config: ConfigFile = None,
) -> None:
    """Check the audit trail, and print its head for keeping elsewhere."""
    from secondread.server.access import call
    from secondread.store.audit import verification

    with plain_errors(), database_to_read(db) as path:
        result = call(path, verification.verify, head and head.strip().lower())
    if result.problem:
        typer.echo(f"{result.problem}\nSound up to entry {result.entries:,}.")
        raise typer.Exit(Exit.GATE_TRIPPED)
    typer.echo(f"The audit trail is sound. Entries: {result.entries:,}\nHead: {result.head}")
