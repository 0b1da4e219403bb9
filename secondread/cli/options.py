"""What the commands share: options, exit statuses, and how errors end a command."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum
from pathlib import Path
from typing import Annotated, Literal

import typer

Db = Annotated[
    Path | None,
    typer.Option(
        "--db", metavar="FILE", help="The database. Default: SECONDREAD_DB, or in your data folder."
    ),
]
ConfigFile = Annotated[
    Path | None, typer.Option("--config", metavar="FILE", help="YAML settings. Default: SECONDREAD_CONFIG.")
]
JudgeName = Annotated[
    Literal["rules", "local", "llm"] | None,
    typer.Option("--judge", help="Who answers what needs reading. Default: the configuration's, or rules."),
]
Model = Annotated[
    str | None, typer.Option("--model", help="The llm judge's model. Default: SECONDREAD_MODEL.")
]
BaseUrl = Annotated[
    str | None,
    typer.Option("--base-url", metavar="ADDRESS", help="The llm judge's server. Default: OPENAI_BASE_URL."),
]
KeyVariable = Annotated[
    str | None,
    typer.Option(
        "--key-variable",
        metavar="NAME",
        help="The environment variable that holds that server's key. Default: OPENAI_API_KEY.",
    ),
]


class Exit(IntEnum):
    """The exit statuses. When several apply, the highest is given."""

    DONE = 0
    GATE_TRIPPED = 1
    REFUSED = 2
    FAILED = 3


def say(message: str) -> None:
    """Print to standard error, keeping control characters in a user's text from the terminal."""
    typer.echo("\n".join(map(printable, message.splitlines())), err=True)


def printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)


@contextmanager
def plain_errors() -> Iterator[None]:
    from evaluators.errors import InputError
    from secondread.errors import NotFoundError, StoreError

    try:
        yield
    except (InputError, NotFoundError, StoreError) as error:
        say(f"Error: {error}")
        raise typer.Exit(Exit.FAILED if isinstance(error, StoreError) else Exit.REFUSED) from None


def existing_database(given: Path | None) -> Path:
    """Return the database's path, refusing a missing one so that a typing error makes no empty file."""
    from secondread.errors import StoreError
    from secondread.paths import database_path

    if not (path := database_path(given)).exists():
        raise StoreError(f"There is no database at {path}")
    return path


@contextmanager
def database_to_read(given: Path | None) -> Iterator[Path]:
    """Yield the path for a command that only reads, and so works on a read-only database too."""
    from secondread.server.access import readable

    with readable(existing_database(given)) as path:
        yield path
