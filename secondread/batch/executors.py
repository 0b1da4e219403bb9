"""Who does the work: this process, its threads, other processes, or a cluster."""

import os
import pickle
import time
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Any

from evaluators.judges import Judge
from secondread import worker
from secondread.batch.steps import packed
from secondread.batch.work import Done, Plan, Step, work

_ALONE_SECONDS = 0.7
"""Starting a worker takes about a second, which a batch that is over by then shouldn't pay."""
_QUEUED_PER_WORKER = 4


@dataclass(frozen=True)
class Workers:
    processes: int | None = None
    """1 is this process alone. By default one for each core, once the batch proves long enough."""
    cluster: str | None = None
    """The address of a Dask scheduler."""
    background: bool = False
    """Nothing is evaluated in this process, and the workers give way to it."""


class Crew:
    """This process alone."""

    room = 1
    """How many tasks may be under way."""
    steps_per_task: int | None = 1
    """None where it is fitted to how long a step takes."""
    deaths: tuple[type[Exception], ...] = ()
    """How a task fails whose worker was killed."""

    def __init__(self, plan: Plan, judge: Judge) -> None:
        self.plan, self.judge = plan, judge

    def submit(self, steps: Sequence[Step]) -> Future[list[Done]]:
        future: Future[list[Done]] = Future()
        future.set_result(work(self.plan, steps, self.judge))
        return future

    def close(self) -> None:
        """Drop what is under way."""


class Threads(Crew):
    """For a judge that waits on a server. Its limit on requests is shared by a process's threads."""

    def __init__(self, plan: Plan, judge: Judge, count: int) -> None:
        super().__init__(plan, judge)
        self.room = _QUEUED_PER_WORKER * count
        self._threads = ThreadPoolExecutor(count)

    def submit(self, steps: Sequence[Step]) -> Future[list[Done]]:
        return self._threads.submit(work, self.plan, steps)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)


class Processes(Crew):
    """With loky, whose workers don't run the main module again: in the server, that is a page."""

    deaths = (BrokenExecutor,)

    def __init__(self, plan: Plan, judge: Judge, count: int, background: bool) -> None:
        super().__init__(plan, judge)
        self.room = _QUEUED_PER_WORKER * count
        self.steps_per_task = None if plan.threads == 1 else 2 * plan.threads
        self._count, self._background = count, background
        self._start()

    def _start(self) -> None:
        from loky import ProcessPoolExecutor

        threads = str(max(1, cores() // self._count))
        self._pool = ProcessPoolExecutor(
            self._count,
            initializer=worker.begin,
            initargs=(os.getpid(), pickle.dumps(self.plan), self._background),
            env=dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "RAYON_NUM_THREADS"], threads),
        )
        self.started: Future[int] = self._pool.submit(os.getpid)
        self._under_way: list[Future[Any]] = [self.started]

    def submit(self, steps: Sequence[Step]) -> Future[list[Done]]:
        task = packed(steps)
        try:
            future: Future[list[Done]] = self._pool.submit(worker.work_on, task)
        except BrokenExecutor:
            self.close()
            self._start()
            future = self._pool.submit(worker.work_on, task)
        self._under_way = [*(other for other in self._under_way if not other.done()), future]
        return future

    def close(self) -> None:
        # Idle workers are let to clean up after themselves.
        self._pool.shutdown(kill_workers=not all(future.done() for future in self._under_way))


class Growing(Crew):
    """This process at first. If the batch goes on, workers are started, and take over when they are ready."""

    def __init__(self, plan: Plan, judge: Judge, count: int) -> None:
        super().__init__(plan, judge)
        self._count, self._spent, self._last = count, 0.0, 0.0
        self._workers: Processes | None = None

    def submit(self, steps: Sequence[Step]) -> Future[list[Done]]:
        if self._workers is None and self._spent > _ALONE_SECONDS:
            self._workers = Processes(self.plan, self.judge, self._count, background=False)
        if (workers := self._workers) and (
            workers.started.done() or self._last > _ALONE_SECONDS or self.deaths
        ):
            self.room, self.steps_per_task, self.deaths = workers.room, None, workers.deaths
            return workers.submit(steps)
        started = time.perf_counter()
        future = super().submit(steps)
        self._last = time.perf_counter() - started
        self._spent += self._last
        return future

    def close(self) -> None:
        if self._workers:
            self._workers.close()


def cores() -> int:
    """Those that this process may use, also inside a container."""
    from loky import cpu_count

    return int(cpu_count())


def crew_for(plan: Plan, judge: Judge, workers: Workers, requests: int | None) -> Crew:
    """`requests` is how many a judge that asks a server may have under way."""
    if workers.cluster:
        from secondread.batch.cluster import Cluster

        return Cluster(plan, judge, workers.cluster, requests)
    if requests and workers.background:
        return Processes(replace(plan, threads=requests), judge, 1, background=True)
    if requests:
        return Threads(plan, judge, requests)
    # The local judge's models use every core by themselves, and take gigabytes in each process.
    count = workers.processes or (1 if judge.name == "local" else cores())
    if workers.background or (workers.processes and count > 1):
        return Processes(plan, judge, count, workers.background)
    return Growing(plan, judge, count) if count > 1 else Crew(plan, judge)
