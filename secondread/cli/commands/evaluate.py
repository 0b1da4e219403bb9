"""`secondread evaluate`."""

from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

import typer

from secondread.cli.options import BaseUrl, ConfigFile, Db, JudgeName, KeyVariable, Model, plain_errors, say

_INTERRUPTED = 130


def evaluate(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files, folders or zips.")],
    kind: Annotated[str | None, typer.Option(help="The evaluator. Default: told from the content.")] = None,
    judge: JudgeName = None,
    model: Model = None,
    base_url: BaseUrl = None,
    key_variable: KeyVariable = None,
    run: Annotated[
        str | None, typer.Option(metavar="LABEL", help="Default: the first path's name and today's date.")
    ] = None,
    pipeline_version: Annotated[str | None, typer.Option(help="The version that made the output.")] = None,
    date: Annotated[
        datetime | None,
        typer.Option(formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help="For a run of the past: its day."),
    ] = None,
    subject: Annotated[str | None, typer.Option(help="The name that pairs this report across runs.")] = None,
    source: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="PATH", help="What the output was made from: a file, folder or zip. Repeatable."
        ),
    ] = None,
    norms: Annotated[
        str | None,
        typer.Option(metavar="PATH", help="Norms for the cases: a file, folder or zip, or ai-act."),
    ] = None,
    as_of: Annotated[
        datetime | None,
        typer.Option(
            formats=["%Y-%m-%d"],
            metavar="YYYY-MM-DD",
            help="With --norms: what binds on this day. Default: today.",
        ),
    ] = None,
    columns: Annotated[
        str | None,
        typer.Option(
            metavar="FIELD=HEADER,...",
            help='What a table\'s columns hold: "id=Req ID,requirement=Obligation".',
        ),
    ] = None,
    no_store: Annotated[bool, typer.Option("--no-store", help="Only print the results.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one Report per line.")] = False,
    fail_on: Annotated[
        Literal["flagged", "failed"] | None, typer.Option(help="Exit with 1 on a report this bad or worse.")
    ] = None,
    workers: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="How many processes evaluate. Default: one a core.")
    ] = None,
    cluster: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Send the documents to this Dask scheduler's workers."),
    ] = None,
    db: Db = None,
    config: ConfigFile = None,
) -> None:
    """Evaluate pipeline output and store the reports. Given again, it goes on where it stopped."""
    from contextlib import closing
    from dataclasses import replace

    from evaluators.errors import InputError
    from evaluators.evaluator import Hints
    from evaluators.registry import EVALUATORS, evaluator_for
    from secondread.batch.report_buffer import Destination
    from secondread.batch.runner import Workers, run_batch
    from secondread.batch.worker import collect_less_often
    from secondread.cli.judge_option import chosen_judge
    from secondread.cli.output import ResultPrinter
    from secondread.cli.progress import watched
    from secondread.intake import Input, norm_files, parcels, read_all, source_files, walk_paths
    from secondread.intake.column_names import command_line_mappings
    from secondread.paths import database_path
    from secondread.store.reports.runs import RunName

    collect_less_often()
    for problem in EVALUATORS.broken.values():
        say(problem)
    with plain_errors():
        if kind is not None:
            evaluator_for(None, kind)
        if date and date > datetime.now():
            raise InputError(f"--date: {date.date()} lies in the future")
        if as_of and not norms:
            raise InputError(
                "--as-of: needs --norms. A request that holds its own norm takes the day as `asOf`"
            )
        chosen, settings = chosen_judge(config, judge, model, base_url, key_variable)
        if cluster:
            say(f"Your documents are sent to the cluster at {cluster}, and to its workers.")
        name = RunName.given_or_daily(run, pipeline_version, paths[0].resolve().name, date and date.date())
        destination = None if no_store else Destination(database_path(db), name)
        hints = Hints(
            "norms" if norms else kind,
            norms=norm_files(norms) if norms else (),
            sources=source_files(source or (), paths),
            as_of=as_of and as_of.date(),
            on_disk=True,
        )
        folders = command_line_mappings(columns, settings).applied(walk_paths(paths))
        named = (
            replace(found, subject=subject) if isinstance(found, Input) else found
            for found in read_all(folders, hints)
        )
        inputs = named if subject else parcels(folders, hints)
        tally = ResultPrinter(as_json)
        with (
            watched(None if subject else paths, destination) as progress,
            closing(
                run_batch(inputs, chosen, settings, destination, Workers(workers, cluster), progress)
            ) as results,
        ):
            for result in results:
                tally.add(result)
        tally.print_summary(destination, progress)
    raise typer.Exit(_INTERRUPTED if progress.stop else tally.exit_status(fail_on))
