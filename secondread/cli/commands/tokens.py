"""`secondread tokens`. Whoever can open the database's file may use these."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from secondread.cli.options import ConfigFile, Db, existing_database, plain_errors, printable, say

if TYPE_CHECKING:
    from secondread.store.tokens import TokenRequest

tokens = typer.Typer(
    help="API tokens, for pipelines and Prometheus once sign-in is on.", no_args_is_help=True
)

_BY = {"name": "command line"}


@tokens.command()
def create(
    name: str,
    role: Annotated[
        Literal["reviewer", "lead"], typer.Option(help="Storing reports needs lead.")
    ] = "reviewer",
    db: Db = None,
    config: ConfigFile = None,
) -> None:
    """Print a new token. It can't be shown again."""
    from secondread.paths import database_path
    from secondread.server.access import call
    from secondread.store.tokens import create_token

    with plain_errors():
        typer.echo(call(database_path(db), create_token, _request(name, role)))


@tokens.command()
def revoke(name: str, db: Db = None, config: ConfigFile = None) -> None:
    """Stop a token from working, at once."""
    from secondread.server.access import call
    from secondread.store.tokens import revoke_token

    with plain_errors():
        call(existing_database(db), revoke_token, _request(name))
    say(f"Revoked {name}.")


@tokens.command("list")
def show(db: Db = None, config: ConfigFile = None) -> None:
    """List the tokens' names and roles."""
    from secondread.review.people import Person
    from secondread.server.access import call
    from secondread.store.tokens import list_tokens

    with plain_errors():
        for token in call(existing_database(db), list_tokens, Person.model_validate(_BY)):
            typer.echo(
                f"{printable(token.name)}\t{token.role}\t{'revoked' if token.revoked_at else 'in use'}"
            )


def _request(name: str, role: str = "reviewer") -> "TokenRequest":
    from secondread.review.people import Person
    from secondread.store.tokens import TokenRequest

    return TokenRequest.of(Person.model_validate(_BY), name, role)
