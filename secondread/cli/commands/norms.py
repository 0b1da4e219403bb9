"""`secondread norms`."""

from pathlib import Path
from typing import Annotated

import typer

from secondread.cli.options import ConfigFile, Db, Exit, plain_errors, printable, say

norms = typer.Typer(help="Work on packs of norms.", no_args_is_help=True)


@norms.command("lint")
def lint_pack(
    path: Annotated[str, typer.Argument(metavar="PATH", help="A file, folder or zip of norms, or ai-act.")],
    law: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The law's text, to check references and quotes.")
    ] = None,
    db: Db = None,
    config: ConfigFile = None,
) -> None:
    """Check structure and refs, and run the test cases. Exits with 1 on an error."""
    from evaluators.errors import InputError
    from evaluators.files import File, read_document
    from evaluators.norms.formats.pack import read_pack
    from evaluators.norms.law import Law
    from evaluators.norms.lint import lint
    from secondread.intake import norm_files
    from secondread.wording import counted

    with plain_errors():
        files = norm_files(path)
        if len(files) == 1 and not Path(path).exists():
            raise InputError(f"{path}: there is no such file or folder")
        pack = read_pack(files)
        if not (pack.trees or pack.shared or pack.faults):
            raise InputError(f"{path}: holds no norm")
        try:
            text = Law(read_document(File.at(law))) if law else None
        except InputError as error:
            raise InputError(f"{law}: {error}") from None
    found = lint(pack, text)
    for weight, messages in {"error": found.errors, "warning": found.warnings}.items():
        for message in messages:
            typer.echo(printable(f"{weight}: {message}"))
    checked = {"norm": len(pack.trees), "shared primitive": len(pack.shared), "test case": found.test_cases}
    if law:
        checked["reference"] = found.references
    say(
        f"Checked {', '.join(counted(count, noun) for noun, count in checked.items())}: "
        f"{counted(len(found.errors), 'error')}, {counted(len(found.warnings), 'warning')}."
    )
    raise typer.Exit(Exit.GATE_TRIPPED if found.errors else Exit.DONE)
