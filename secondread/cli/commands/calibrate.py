"""`secondread calibrate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from secondread.cli.options import (
    BaseUrl,
    ConfigFile,
    Db,
    Exit,
    JudgeName,
    KeyVariable,
    Model,
    plain_errors,
    printable,
    say,
)

if TYPE_CHECKING:
    from evaluators.judges.calibration.accuracy import Calibration
    from evaluators.judges.calibration.outcomes import Counts


def calibrate(
    file: Annotated[
        Path, typer.Argument(help="Rows of id, source, claim, supported and, if known, language and fault.")
    ],
    judge: JudgeName = None,
    model: Model = None,
    base_url: BaseUrl = None,
    key_variable: KeyVariable = None,
    predictions: Annotated[
        typer.FileTextWrite | None,
        typer.Option(
            metavar="OUT", encoding="utf-8", lazy=False, help="Write each row's answer as JSON Lines."
        ),
    ] = None,
    config: ConfigFile = None,
    db: Db = None,
) -> None:
    """Measure how often a judge is right on labelled claims."""
    from rich.progress import MofNCompleteColumn, Progress

    from evaluators.errors import InputError
    from evaluators.files import File
    from evaluators.judges.calibration import accuracy
    from evaluators.judges.calibration.labelled import read_labelled
    from evaluators.progress import watching
    from secondread.cli.judge_option import chosen_judge
    from secondread.cli.progress import StepDisplay, progress_bar

    with plain_errors():
        try:
            rows = read_labelled(File.at(file))
        except InputError as error:
            raise InputError(f"{file}: {error}") from None
        chosen, _ = chosen_judge(config, judge, model, base_url, key_variable)
        with progress_bar(*Progress.get_default_columns(), MofNCompleteColumn()) as progress:
            task = progress.add_task("Judging claims", total=len(rows))
            with watching(StepDisplay(progress).show):
                result = accuracy.calibrate(
                    rows, chosen, lambda done, _: progress.update(task, completed=done)
                )
    if predictions:
        predictions.writelines(f"{prediction.model_dump_json()}\n" for prediction in result.predictions)
    typer.echo(f"{_described(result)}\n\n{_outcomes(result)}")
    for cause in set(result.failures.values()):
        say(f"The judge failed: {cause}")
    raise typer.Exit(Exit.FAILED if result.failures else Exit.DONE)


def _described(result: "Calibration") -> str:
    def shown(value: float | None, form: str) -> str:
        return "–" if value is None else format(value, form)

    matrix = result.confusion
    interval = " (95% interval {:.1%} to {:.1%})".format(*result.interval) if result.interval else ""
    return f"""\
Judge              {result.judge}
Rows judged        {result.rows - len(result.failures):,} of {result.rows:,}
Balanced accuracy  {shown(result.balanced_accuracy, ".1%")}{interval}
AUC                {shown(result.auc, ".3f")}
Kappa              {shown(result.kappa, ".3f")}
Claims per second  {shown(result.claims_per_second, ",.1f")}

                        Judged supported  Judged not
Labelled supported      {matrix.true_positives:>16,}  {matrix.false_negatives:>10,}
Labelled not supported  {matrix.false_positives:>16,}  {matrix.true_negatives:>10,}"""


def _outcomes(result: "Calibration") -> str:
    def line(name: str, counts: "Counts") -> str:
        return f"{printable(name):<40}{counts.backed:>8,}{counts.flagged:>9,}{counts.unchecked:>13,}"

    def rightly(name: str, count: int, share: float | None, what: str) -> str:
        judged = outcomes.faithful.total + outcomes.faulty.total
        return f"{name} {count:,} of {judged:,}" + (
            "." if share is None else f", of which {share:.1%} are {what}."
        )

    outcomes = result.outcomes
    groups = {"Labelled": outcomes} | {
        f"{field.capitalize()} {value},": own
        for field, split in result.splits.items()
        for value, own in split.items()
    }
    lines = [
        rightly(
            "Backed", outcomes.faithful.backed + outcomes.faulty.backed, outcomes.rightly_backed, "right"
        ),
        rightly(
            "Flagged", outcomes.faithful.flagged + outcomes.faulty.flagged, outcomes.rightly_flagged, "wrong"
        ),
        "",
        f"{'Backed':>48}{'Flagged':>9}{'Not checked':>13}",
    ]
    for name, own in groups.items():
        sides = {"supported": own.faithful, "not supported": own.faulty}
        lines += [line(f"{name} {side}", counts) for side, counts in sides.items() if counts.total]
    return "\n".join(lines)
