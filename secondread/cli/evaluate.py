"""`secondread evaluate`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from secondread.cli.options import ConfigFile, Db, JudgeName, Model, plain_errors


def evaluate(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files, folders or zips.")],
    kind: Annotated[str | None, typer.Option(help="The evaluator. Default: told from the content.")] = None,
    judge: JudgeName = None,
    model: Model = None,
    run: Annotated[
        str | None, typer.Option(metavar="LABEL", help="Default: the first path's name and today's date.")
    ] = None,
    pipeline_version: Annotated[str | None, typer.Option(help="The version that made the output.")] = None,
    subject: Annotated[str | None, typer.Option(help="The name that pairs this report across runs.")] = None,
    source: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The document that the output was made from.")
    ] = None,
    norms: Annotated[
        str | None,
        typer.Option(metavar="PATH", help="Norms for the cases: a file, folder or zip, or ai-act."),
    ] = None,
    no_store: Annotated[bool, typer.Option("--no-store", help="Only print the results.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one Report per line.")] = False,
    fail_on: Annotated[
        Literal["flagged", "failed"] | None, typer.Option(help="Exit with 1 on a report this bad or worse.")
    ] = None,
    db: Db = None,
    config: ConfigFile = None,
) -> None:
    """Evaluate pipeline output and store the reports."""
    from dataclasses import replace

    from evaluators.evaluator import Hints
    from evaluators.files import File
    from evaluators.registry import evaluator_for
    from secondread.batch import Destination, run_batch
    from secondread.cli.judging import chosen_judge
    from secondread.cli.printing import Tally, with_progress
    from secondread.intake import Input, norm_files, read_all, walk_paths
    from secondread.paths import database_path
    from secondread.store.runs import RunName

    with plain_errors():
        if kind is not None:
            evaluator_for(None, kind)
        chosen, settings = chosen_judge(config, judge, model)
        name = RunName.given_or_daily(run, pipeline_version, paths[0].resolve().name)
        destination = None if no_store else Destination(database_path(db), name)
        hints = Hints(
            "norms" if norms else kind,
            File.at(source) if source else None,
            norm_files(norms) if norms else (),
        )
        tally = Tally(as_json)
        with with_progress(list(walk_paths(paths))) as folders:
            found = read_all(folders, hints)
            inputs = (replace(i, subject=subject) if subject and isinstance(i, Input) else i for i in found)
            for result in run_batch(inputs, chosen, settings, destination):
                tally.add(result)
        tally.print_summary(destination)
    raise typer.Exit(tally.exit_status(fail_on))
