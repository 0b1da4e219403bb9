"""Shows a batch's rate and time left in the terminal, and handles Ctrl-C."""

import signal
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

from rich.console import Console
from rich.markup import escape
from rich.progress import BarColumn, Progress, ProgressColumn, TextColumn

from evaluators.progress import Step
from secondread import wording
from secondread.batch.report_buffer import Destination
from secondread.batch.runner import BatchProgress
from secondread.cli.options import printable, say
from secondread.intake import count_files, walk_paths

_TICK_SECONDS = 0.5
_TICKS_AVERAGED = 60
_TICKS_PER_LOGGED_LINE = 60


def progress_bar(*columns: ProgressColumn | str) -> Progress:
    out = Console(stderr=True)
    return Progress(*columns, console=out, transient=True, redirect_stdout=False, disable=not out.is_terminal)


class StepDisplay:
    """Shows the judge's step as a bar of its own in a terminal. A log gets one line for each kind of step."""

    def __init__(self, bar: Progress) -> None:
        self._bar = bar
        self._task = bar.add_task("", visible=False)
        self._named: set[str] = set()

    def show(self, step: Step | None) -> None:
        if step is None or step.done >= step.total:
            self._bar.update(self._task, visible=False)
        elif not self._bar.disable:
            words = escape(printable(wording.step(step)))
            self._bar.update(
                self._task, completed=step.done, total=step.total, description=words, visible=True
            )
        elif step.what not in self._named:
            self._named.add(step.what)
            say(f"{step.what}...")


@contextmanager
def watched(paths: list[Path] | None, destination: Destination | None) -> Iterator[BatchProgress]:
    """Show progress while the block runs. A first Ctrl-C stores what is finished; a second doesn't wait."""
    progress, ended = BatchProgress(), threading.Event()

    def stop(*_: object) -> None:
        progress.stop = True
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    shower = threading.Thread(target=_show, args=(progress, paths, destination, ended), daemon=True)
    shower.start()
    before = signal.signal(signal.SIGINT, stop)
    try:
        yield progress
    finally:
        signal.signal(signal.SIGINT, before)
        ended.set()
        shower.join()


def standing(done: float, total: int | None, rate: float) -> str:
    left = f", {timedelta(seconds=round(max(0, total - done) / rate))} left" if total and rate else ""
    counted = f"{done:,.0f} of {total:,} files" if total else f"{done:,.0f} done"
    if total and total < 100:  # Few files, with many inputs in each.
        return f"{min(done / total, 1):.0%}, {rate / total * 60:.0%} a minute{left}"
    return f"{counted}, {rate:,.1f} a second{left}"


def _show(
    progress: BatchProgress, paths: list[Path] | None, destination: Destination | None, ended: threading.Event
) -> None:
    """Draw a bar in a terminal, or print a line now and then in a log. A short batch shows nothing."""
    if ended.wait(2 * _TICK_SECONDS):
        return
    if destination:
        say(f'Storing in the run "{destination.run.label}".')
    # A pipe can be read only once, and a zip that is one would be used up by counting.
    total = count_files(walk_paths(p for p in paths or [] if p.is_file() or p.is_dir())) or None
    marks = deque([(time.monotonic(), progress.done)], _TICKS_AVERAGED)
    with progress_bar(BarColumn(), TextColumn("{task.description}")) as bar:
        task, ticks = bar.add_task("", total=total), 0
        steps = StepDisplay(bar)
        while not ended.wait(_TICK_SECONDS):
            marks.append((time.monotonic(), done := progress.done))
            words = standing(done, total, (done - marks[0][1]) / (marks[-1][0] - marks[0][0]))
            bar.update(task, completed=done, description="Stopping" if progress.stop else words)
            steps.show(progress.step)
            if (ticks := ticks + 1) % _TICKS_PER_LOGGED_LINE == 0 and bar.disable:
                say(words)
