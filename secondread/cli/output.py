"""A batch's progress and results in the terminal."""

import sys
import time
from collections import Counter
from shlex import quote

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from secondread import wording
from secondread.batch.report_buffer import Destination, InputResult
from secondread.batch.runner import BatchProgress
from secondread.cli.options import Exit, printable, say
from secondread.intake import Refusal
from secondread.unchecked import Cause, count_unchecked, ways_out

_ROWS_SHOWN = 200
_LONG_SECONDS = 5
_COLOURS = {"passed": "green", "flagged": "yellow", "failed": "red", "incomplete": "magenta"}


class ResultPrinter:
    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._statuses: Counter[str] = Counter()
        self._unchecked: Counter[Cause] = Counter()
        self._refused = self._repeats = 0
        self._started = time.monotonic()
        self._table = Table(
            Column("Subject", overflow="fold"),
            "Kind",
            "Status",
            Column("Score", justify="right"),
            Column("Flagged", justify="right", no_wrap=True),
            Column("Not checked", justify="right"),
            box=box.SIMPLE_HEAD,
            pad_edge=False,
            collapse_padding=True,
        )

    def add(self, result: InputResult | Refusal) -> None:
        if isinstance(result, Refusal):
            self._refused += not result.harmless
            say(f"{'Passed over' if result.harmless else 'Refused'}: {result}")
            return
        report = result.report
        self._statuses[report.status] += 1
        unchecked = count_unchecked(report)
        self._unchecked += unchecked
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
                f"{unchecked.total():,}",
            )

    def print_summary(self, destination: Destination | None, progress: BatchProgress) -> None:
        self._print_results(destination)
        if (seconds := time.monotonic() - self._started) >= _LONG_SECONDS:
            storing = f", of which storing {progress.seconds_storing:.1f} s" if destination else ""
            say(f"Took {seconds:.1f} s{storing}: {self._statuses.total() / seconds:,.1f} reports a second.")
        if progress.stop:
            label = destination and quote(destination.run.label)
            again = f" To go on, give the command again with --run {label}" if label else ""
            say(f"Stopped before the end.{again}")

    def _print_results(self, destination: Destination | None) -> None:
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
        for way_out in ways_out(self._unchecked, as_options=True):
            say(way_out)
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
