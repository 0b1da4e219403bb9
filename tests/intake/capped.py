"""Reads paths in a process of its own, whose memory is capped."""

import json
import resource
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import psutil

from evaluators import InputError
from evaluators.evaluator import Hints
from evaluators.registry import EVALUATORS
from secondread.intake import Refusal, read_all, walk_paths
from secondread.paths import ROOT


@contextmanager
def capped_reader():
    """Gives what became of each input, with so many megabytes more than the process has taken so far."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-m", __name__], cwd=ROOT, **pipes) as reader:

        def read(path, megabytes=30):
            print(json.dumps([str(path), megabytes]), file=reader.stdin, flush=True)
            return json.loads(reader.stdout.readline())

        yield read


def outcome(found):
    if isinstance(found, Refusal):
        return found.reason
    try:
        EVALUATORS[found.kind].read(found.data)
    except InputError as error:
        return str(error)
    return "read"


if __name__ == "__main__":
    for line in sys.stdin:
        path, megabytes = json.loads(line)
        cap = psutil.Process().memory_info().vms + megabytes * 10**6
        resource.setrlimit(resource.RLIMIT_AS, (cap, resource.RLIM_INFINITY))
        print(json.dumps(list(map(outcome, read_all(walk_paths([Path(path)]), Hints())))), flush=True)
