"""A batch's progress and results in the terminal."""

import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from rich import box
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Column, Table
from rich.text import Text

from secondread import wording
from secondread.batch import Destination, Outcome
from secondread.cli.options import Exit, printable, say
from secondread.intake import Folder, Refusal

_ROWS_SHOWN = 200
_COLOURS = {"passed": "green", "flagged": "yellow", "failed": "red", "incomplete": "magenta"}


def progress_bar() -> Progress:
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    return Progress(
        *columns, console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal
    )


@contextmanager
def with_progress(folders: list[Folder | Refusal]) -> Iterator[Iterator[Folder | Refusal]]:
    """The folders, each let go of once it is read, while a bar counts their files."""

    def size(folder: Folder | Refusal) -> int:
        return len(folder.files) if isinstance(folder, Folder) else 1

    with progress_bar() as progress:
        task = progress.add_task("Evaluating files", total=sum(map(size, folders)))

        def counted() -> Iterator[Folder | Refusal]:
            folders.reverse()
            while folders:
                yield (folder := folders.pop())
                progress.advance(task, size(folder))

        yield counted()


class Tally:
    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._statuses: Counter[str] = Counter()
        self._refused = self._repeats = 0
        self._table = Table(
            Column("Subject", overflow="fold"),
            "Kind",
            "Status",
            Column("Score", justify="right"),
            Column("Flagged", justify="right", no_wrap=True),
            box=box.SIMPLE_HEAD,
            pad_edge=False,
            collapse_padding=True,
        )

    def add(self, result: Outcome | Refusal) -> None:
        if isinstance(result, Refusal):
            self._refused += not result.harmless
            say(f"{'Passed over' if result.harmless else 'Refused'}: {result}")
            return
        report = result.report
        self._statuses[report.status] += 1
        self._repeats += result.saved is not None and not result.saved.new
        for cause in report.failures:
            say(f"Incomplete: {result.name}: {cause}")
        if self._as_json:
            sys.stdout.buffer.write(report.model_dump_json(exclude={"documents"}).encode() + b"\n")
            sys.stdout.flush()
        elif self._table.row_count < _ROWS_SHOWN:
            flagged = sum(item.status == "flagged" for item in report.items)
            self._table.add_row(
                Text(printable(report.subject)),
                report.kind,
                Text(report.status, _COLOURS[report.status]),
                wording.score(report.score),
                f"{flagged} of {len(report.items)}",
            )

    def print_summary(self, destination: Destination | None) -> None:
        total = self._statuses.total()
        if not total:
            say("Nothing was evaluated.")
            return
        if self._table.row_count:
            Console().print(self._table)
            if total > _ROWS_SHOWN:
                say(f"The first {_ROWS_SHOWN} are listed.")
        parts = [f"{self._statuses[status]:,} {status}" for status in _COLOURS if self._statuses[status]]
        refused = f" {wording.counted(self._refused, 'input')} refused." if self._refused else ""
        say(f"{wording.counted(total, 'report')}: {', '.join(parts)}.{refused}")
        if destination:
            repeats = f" ({self._repeats:,} already there)" if self._repeats else ""
            say(f'Stored in the run "{destination.run.label}"{repeats}. Review with: secondread serve')

    def exit_status(self, fail_on: str | None) -> Exit:
        if self._statuses["incomplete"]:
            return Exit.FAILED
        if self._refused or not self._statuses:
            return Exit.REFUSED
        gated = {None: [], "failed": ["failed"], "flagged": ["failed", "flagged"]}[fail_on]
        return Exit.GATE_TRIPPED if any(self._statuses[status] for status in gated) else Exit.DONE
