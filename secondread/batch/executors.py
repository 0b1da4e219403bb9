"""Executors that run a batch's tasks in this process, in threads or in other processes."""

import os
import pickle
import threading
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from typing import Any

from evaluators.judges import Judge
from evaluators.progress import Watcher, current_watcher, watching
from secondread.batch import worker
from secondread.batch.tasks import Plan, Step, StepResult, run_task

_QUEUED_PER_WORKER = 4


class Executor:
    """Runs each task at once, in this process. Subclasses run tasks elsewhere."""

    max_tasks = 1
    """How many tasks may be under way."""
    steps_per_task: int | None = 1
    """How many steps make a task. With None, that is fitted to how long a step takes."""
    crashes: tuple[type[Exception], ...] = ()
    """The errors with which a task fails when its worker was killed."""

    def __init__(self, plan: Plan, judge: Judge, watcher: Watcher | None = None) -> None:
        self.plan, self.judge = plan, judge
        self._watcher = watcher or current_watcher()

    def submit(self, steps: Sequence[Step]) -> Future[list[StepResult]]:
        future: Future[list[StepResult]] = Future()
        with watching(self._watcher):
            future.set_result(run_task(self.plan, steps, self.judge))
        return future

    def close(self) -> None:
        """Drop what is under way."""


class ThreadPool(Executor):
    """A thread pool, for a judge that waits on a server. The threads share its limit on requests."""

    def __init__(self, plan: Plan, judge: Judge, count: int) -> None:
        super().__init__(plan, judge)
        self.max_tasks = _QUEUED_PER_WORKER * count
        self._threads = ThreadPoolExecutor(count)

    def submit(self, steps: Sequence[Step]) -> Future[list[StepResult]]:
        return self._threads.submit(run_task, self.plan, steps)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)


class ProcessPool(Executor):
    """A process pool. loky avoids running the Streamlit page again in each worker."""

    crashes = (BrokenExecutor,)

    def __init__(self, plan: Plan, judge: Judge, count: int, background: bool, watcher: Watcher) -> None:
        super().__init__(plan, judge, watcher)
        self.max_tasks = _QUEUED_PER_WORKER * count
        self.steps_per_task = None if plan.threads == 1 else 2 * plan.threads
        self._count, self._background = count, background
        self._start()

    def _start(self) -> None:
        from loky import ProcessPoolExecutor

        receiver, self._sender = Pipe(duplex=False)
        threading.Thread(target=_relay, args=(receiver, self._watcher), daemon=True).start()
        self._pool = ProcessPoolExecutor(
            self._count,
            initializer=worker.initialise,
            initargs=(os.getpid(), pickle.dumps(self.plan), self._background, self._sender),
            env=thread_limits(self._count),
        )
        self._under_way: list[Future[Any]] = []

    def submit(self, steps: Sequence[Step]) -> Future[list[StepResult]]:
        task = pickle.dumps(steps)
        try:
            future: Future[list[StepResult]] = self._pool.submit(worker.run_pickled, task)
        except BrokenExecutor:
            self.close()
            self._start()
            future = self._pool.submit(worker.run_pickled, task)
        self._under_way = [*(other for other in self._under_way if not other.done()), future]
        return future

    def close(self) -> None:
        pool, sender, busy = self._pool, self._sender, not all(future.done() for future in self._under_way)

        def end() -> None:
            pool.shutdown(kill_workers=busy)  # Idle workers are let to clean up after themselves.
            sender.close()

        if self._background:  # At their low priority that can take long, and the batch is done.
            threading.Thread(target=end, daemon=True).start()
        else:
            end()


def _relay(receiver: Connection, watcher: Watcher) -> None:
    """Pass on the workers' progress, until they and their pool have closed the pipe."""
    with receiver, suppress(EOFError, OSError):
        while True:
            watcher(receiver.recv())


def thread_limits(workers: int) -> dict[str, str]:
    """Return the environment in which each of so many workers keeps to its part of the cores."""
    threads = str(max(1, cores() // workers))
    return dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "RAYON_NUM_THREADS"], threads)


def cores() -> int:
    """Count the cores that this process may use, also inside a container."""
    from loky import cpu_count

    return int(cpu_count())
