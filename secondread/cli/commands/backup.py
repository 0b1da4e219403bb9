"""`secondread backup`."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from secondread.cli.options import ConfigFile, Db, existing_database, plain_errors


def backup(
    target: Annotated[
        Path | None,
        typer.Argument(metavar="[TO]", help="A new file, or a folder. Default: beside the database."),
    ] = None,
    db: Db = None,
    config: ConfigFile = None,
) -> None:
    """Copy the database into one file, and print its path. The server may go on running."""
    from secondread.server.access import call, readable
    from secondread.store.backups import back_up

    with plain_errors():
        source = existing_database(db)
        target = (target or source.parent).expanduser().resolve()
        if target.is_dir():
            target /= f"{source.stem}-{datetime.now():%Y-%m-%d-%H%M%S}.duckdb"
        with readable(source) as path:
            call(path, back_up, target)
    typer.echo(target)
