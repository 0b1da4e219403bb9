import subprocess
import sys

import pytest

from benchmarks.scratch import scratch_folder
from tests.serving import ROOT, until

FILLS_AND_WAITS = """
import pathlib, sys
from benchmarks.scratch import scratch_folder
with scratch_folder(pathlib.Path(sys.argv[1]), 1) as folder:
    (folder / "corpus").write_text("text")
    sys.stdin.read()
"""


def test_too_little_space_is_refused_before_anything_is_written(tmp_path):
    with pytest.raises(SystemExit, match="GB are needed"), scratch_folder(tmp_path, 10**18):
        pass
    assert not list(tmp_path.iterdir())


def test_a_killed_benchmark_leaves_nothing_behind(tmp_path):
    with subprocess.Popen(
        [sys.executable, "-c", FILLS_AND_WAITS, tmp_path], cwd=ROOT, stdin=subprocess.PIPE
    ) as run:
        until(lambda: list(tmp_path.glob("*/corpus")))
        run.kill()
    assert until(lambda: not list(tmp_path.iterdir()))
