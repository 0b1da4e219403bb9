"""Runs a batch: chooses who evaluates, and stores the reports as they come."""

from collections import deque
from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import chain

from evaluators.judges import Judge
from evaluators.judges.resources import Resources, resources_of
from evaluators.progress import Step, Watcher
from secondread.batch.cluster import Cluster
from secondread.batch.dispatch import in_order, next_task
from secondread.batch.executors import Executor, ProcessPool, ThreadPool, cores
from secondread.batch.report_buffer import Destination, InputResult, ReportBuffer
from secondread.batch.steps import steps_of
from secondread.batch.tasks import Plan, versions
from secondread.batch.tasks import Step as BatchStep
from secondread.config import Config, policy_of, with_judge
from secondread.intake import Companions, Input, Parcel, Refusal
from secondread.server.access import call
from secondread.settings.firm_rules import with_saved_rules
from secondread.store.reports.input_pieces import input_json
from secondread.store.reports.stored_keys import KeysWanted, stored_keys

_SMALL_BATCH = 24
"""Starting workers takes about a second, which a batch of fewer steps doesn't win back."""
_LIGHT_CHARACTERS = 1_000_000
"""A small batch with less input than this is over too soon to be in a reviewer's way."""


@dataclass(frozen=True)
class Workers:
    processes: int | None = None
    """With 1, this process evaluates alone. The default is one for each core, unless the batch is small."""
    cluster: str | None = None
    """The address of a Dask scheduler."""
    background: bool = False
    """The workers run at a lower priority. A light batch needs none, unless `processes` is given."""


@dataclass
class BatchProgress:
    """Lets another thread show how far a batch is, or stop it."""

    done: float = 0
    """How many files are done. An input that was given by itself counts as one."""
    seconds_storing: float = 0
    step: Step | None = None
    """What the judge is in the middle of, such as a model's download."""
    stop: bool = False
    """Set this to store and yield what is finished, and drop the rest."""

    def watch(self, step: Step) -> None:
        self.step = step if step.done < step.total else None


def run_batch(
    inputs: Iterable[Parcel | Input | Refusal],
    judge: Judge,
    config: Config,
    destination: Destination | None,
    workers: Workers | None = None,
    progress: BatchProgress | None = None,
) -> Generator[InputResult | Refusal, None, None]:
    """Evaluate inputs and yield their results in order, each once it is stored at the destination.

    What the run holds already is read back, and not evaluated again. Workers make their judge from `config`,
    over which the rules that are saved at the destination prevail.
    """
    progress, companions, stored = progress or BatchProgress(), Companions(), None
    if destination:
        config = with_saved_rules(destination.db, config)
        stored = call(destination.db, stored_keys, KeysWanted(run=destination.run, versions=versions()))
        stored = {} if destination.again else stored
    buffer = ReportBuffer(destination, policy_of(config))
    plan = Plan(with_judge(config, judge.name), stored)
    needs = resources_of(judge)
    steps = steps_of(inputs, companions, needs.slow)
    ahead, more = deque(next_task(steps, _SMALL_BATCH)), next(steps, None)
    ahead += [more] if more else []
    workers = workers or Workers()
    # A judge with models of its own stays in a worker, which gives their memory back when it ends.
    if workers.background and not (workers.processes or more) and (needs.requests or not needs.slow):
        workers = replace(workers, background=not _is_light(ahead))
    # Popping lets go of each step's files once it is done.
    steps = chain((ahead.popleft() for _ in range(len(ahead))), steps)
    executor = _executor(plan, judge, needs, workers, more is None, progress.watch)
    with closing(executor):
        for done in in_order(steps, executor):
            companions.add(done.companions)
            progress.done += done.share
            for result in done.results:
                buffer.add(result)
                if buffer.is_due:
                    yield from buffer.flush()
            if buffer.is_due:
                yield from buffer.flush()
            if progress.stop:
                break
    for refusal in [] if progress.stop else companions.unused():
        buffer.add(refusal)
    yield from buffer.flush()
    progress.seconds_storing = buffer.seconds


def _is_light(steps: Iterable[BatchStep]) -> bool:
    """Tell whether these steps hold little text. A file that is still unread may hold any amount."""
    size = 0
    for step in steps:
        if isinstance(step.content, Parcel):
            return False
        size += sum(len(input_json(one.data)) for one in step.content if isinstance(one, Input))
        if size > _LIGHT_CHARACTERS:
            return False
    return True


def _executor(
    plan: Plan, judge: Judge, needs: Resources, workers: Workers, small: bool, watcher: Watcher
) -> Executor:
    if workers.cluster:
        return Cluster(plan, judge, workers.cluster, needs.requests)
    if needs.requests and workers.background:
        return ProcessPool(replace(plan, threads=needs.requests), judge, 1, True, watcher)
    if needs.requests:
        return ThreadPool(plan, judge, needs.requests)
    count = workers.processes or (1 if needs.one_process or small else cores())
    if workers.background or count > 1:
        return ProcessPool(plan, judge, count, workers.background, watcher)
    return Executor(plan, judge, watcher)
