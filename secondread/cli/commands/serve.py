"""`secondread serve` and `secondread demo`."""

from typing import Annotated

import typer

from secondread.cli.options import ConfigFile, Db, plain_errors, say

Port = Annotated[int | None, typer.Option(min=1, max=65535, help="Default: 8501, or the next free one.")]


def serve(
    port: Port = None,
    host: Annotated[str, typer.Option(help="Any but a loopback address needs sign-in.")] = "127.0.0.1",
    db: Db = None,
    config: ConfigFile = None,
) -> None:
    """Open the dashboard, with the API beside it."""
    from secondread.paths import database_path
    from secondread.server.launch import launch

    with plain_errors():
        launch(database_path(db), config, host, port)


def demo(port: Port = None, db: Db = None, config: ConfigFile = None) -> None:
    """Evaluate the invented samples into a database of their own, and open the dashboard on it."""
    from secondread.paths import database_path, demo_database_path
    from secondread.samples import store_samples
    from secondread.server.launch import launch

    with plain_errors():
        path = database_path(db or demo_database_path())
        say("Evaluating the samples, all of them invented...")
        store_samples(path)
        launch(path, config, "127.0.0.1", port)
