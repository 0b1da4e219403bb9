"""A judge's downloads and long reading, on standard error."""

import io
import json
import os
import subprocess

import pytest
from rich.console import Console
from rich.progress import Progress, TextColumn

from evaluators.progress import Step
from secondread.cli.progress import StepDisplay
from tests.cli.test_judge_option import ROWS, written
from tests.invented import decision
from tests.serving import SECONDREAD, until
from tests.slow_judge import WHAT, downloading_until


@pytest.mark.parametrize("command", ["evaluate", "evaluate --workers 2", "calibrate"])
def test_a_log_gets_one_line_for_a_download(tmp_path, command):
    evaluating = command != "calibrate"
    given = written(tmp_path / "given.jsonl", *([decision(wrong=0, right=1)] if evaluating else ROWS))
    arguments = [*SECONDREAD, *command.split(), given, *(["--no-store", "--json"] if evaluating else [])]
    env, log = os.environ | downloading_until(tmp_path / "gate"), tmp_path / "log"
    with (
        log.open("w") as errors,
        subprocess.Popen(arguments, env=env, stdout=subprocess.PIPE, stderr=errors) as process,
    ):
        try:
            until(lambda: WHAT in log.read_text())
        finally:
            (tmp_path / "gate").touch()
        printed = process.communicate()[0].decode()
    assert (process.returncode, log.read_text().count(WHAT), WHAT in printed) == (0, 1, False)
    assert json.loads(printed)["judge"] == "rules" if evaluating else "Balanced accuracy" in printed


def test_a_terminal_gets_a_bar_until_the_step_is_done():
    console = Console(file=io.StringIO(), width=100)
    bar = Progress(TextColumn("{task.description}"), console=console)
    display = StepDisplay(bar)
    for done in (1, 4):
        display.show(Step(WHAT, done, 4))
        console.print(bar.get_renderable())
    assert console.file.getvalue().strip() == f"{WHAT}: 25%"
