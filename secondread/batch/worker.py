"""A batch's worker process. It imports little, so that it lowers its priority before the heavy imports."""

import gc
import os
import pickle
import signal
import threading
import time
from multiprocessing.connection import Connection
from typing import Any

import psutil

_BEHIND_REVIEWERS = 10
"""This niceness gives a tenth of a busy core: reviewers come first, but a batch can't starve."""
_BEHIND_PARENT = 5
"""While the parent stores it hands out no work, so it should not have to wait for a core."""
_plans: list[Any] = []
_progress: list[Connection] = []


def initialise(parent: int, plan: bytes, background: bool, progress: Connection) -> None:
    step_back(parent, background)
    _progress.append(progress)
    _plans.append(pickle.loads(plan))


def step_back(parent: int, background: bool) -> None:
    """Make this process yield to its parent, and end with it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches us too, but the parent answers it.
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()
    process, niceness = psutil.Process(), _BEHIND_REVIEWERS if background else _BEHIND_PARENT
    process.nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", max(niceness, process.nice())))
    collect_less_often()


def collect_less_often() -> None:
    """Run the garbage collector seldom. Evaluating makes many short-lived objects and few cycles."""
    gc.set_threshold(20_000)


def run_pickled(steps: bytes) -> Any:
    from evaluators.progress import watching
    from secondread.batch.tasks import run_task

    # A message this small is written whole, so workers and their threads share the pipe without a lock.
    with watching(_progress[0].send):
        return run_task(_plans[0], pickle.loads(steps))


def _end_with(parent: int) -> None:
    """Exit once the parent is gone, which a killed parent can't tell us. Windows needs its own test."""
    while psutil.pid_exists(parent) if os.name == "nt" else os.getppid() == parent:
        time.sleep(0.2)
    os._exit(1)
