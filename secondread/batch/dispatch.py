"""Hands steps to an executor a few at a time, and takes their results back in order."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, wait

from secondread.batch.executors import Executor
from secondread.batch.tasks import Step, StepResult, refused
from secondread.intake import Parcel

_TASK_SECONDS = 0.25
_MOST_STEPS = 64
_MOST_BYTES = 4_000_000
_KILLED = "ended the process that evaluated it, twice; there may be too little memory for it"


def in_order(steps: Iterator[Step], executor: Executor) -> Iterator[StepResult]:
    """Yield each step's result in order, and empty ones while waiting so the caller can store or stop."""
    under_way: deque[tuple[list[Step], Future[list[StepResult]]]] = deque()
    fitted = 1
    while True:
        while len(under_way) < executor.max_tasks and (
            task := next_task(steps, executor.steps_per_task or fitted)
        ):
            under_way.append((task, executor.submit(task)))
        if not under_way:
            return
        yield from _until_done(under_way[0][1])
        task, future = under_way.popleft()
        try:
            results = future.result()
        except executor.crashes:
            # Only with nothing else under way does a second death show which step is to blame.
            for _, other in under_way:
                yield from _until_done(other)
            yield from _one_by_one(task, executor)
            continue
        seconds = sum(done.seconds for done in results) / len(results)
        fitted = max(1, min(2 * fitted, _MOST_STEPS, int(_TASK_SECONDS / max(seconds, 1e-6))))
        yield from results


def next_task(steps: Iterator[Step], most: int) -> list[Step]:
    task: list[Step] = []
    size = 0
    while len(task) < most and size < _MOST_BYTES and (step := next(steps, None)):
        task.append(step)
        if isinstance(step.content, Parcel):
            size += sum(file.size for file in step.content.files)
    return task


def _until_done(future: Future[list[StepResult]]) -> Iterator[StepResult]:
    while not wait([future], timeout=0.2).done:
        yield StepResult()


def _one_by_one(task: list[Step], executor: Executor) -> Iterator[StepResult]:
    for step in task:
        yield from _until_done(future := executor.submit([step]))
        try:
            yield from future.result()
        except executor.crashes:
            yield refused(step, _KILLED)
