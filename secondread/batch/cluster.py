"""The workers of a Dask cluster. They are sent the files' content, so they need no shared disk."""

import pickle
from collections.abc import Sequence
from concurrent.futures import CancelledError, Future
from dataclasses import replace

from evaluators import InputError
from evaluators.judges import Judge
from secondread.batch.executors import Executor
from secondread.batch.tasks import Plan, Step, StepResult, run_task, versions
from secondread.errors import StoreError

_PATIENCE_SECONDS = 30
_QUEUED_PER_THREAD = 4


class ClusterError(StoreError):
    """The cluster can't do the work. This ends the batch, as a failing store does."""


class Cluster(Executor):
    def __init__(self, plan: Plan, judge: Judge, address: str, requests: int | None) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError(
                "--cluster needs Dask. In the project's folder: pip install '.[cluster]'"
            ) from None
        super().__init__(plan, judge)
        self._address, self._requests = address, requests
        self.crashes = (distributed.KilledWorker,)
        try:
            self._client = distributed.Client(address, timeout=_PATIENCE_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise ClusterError(f"The cluster at {address} can't be reached: {error}") from None
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    def _prepare(self) -> None:
        try:
            self._client.wait_for_workers(1, timeout=_PATIENCE_SECONDS)
            theirs = self._client.run(versions, on_error="return").values()
        except TimeoutError:
            raise ClusterError(f"The cluster at {self._address} has no workers.") from None
        if any(found != versions() for found in theirs):
            raise ClusterError(f"Each worker at {self._address} needs this release of Second Read installed.")
        if self._requests:
            # Each task gets a part of the limit, and no more are sent out than there are parts.
            self.max_tasks = min(len(theirs), self._requests)
            part = self._requests // self.max_tasks
            config = self.plan.config | {"judge": self.plan.config["judge"] | {"concurrency": part}}
            self.plan, self.steps_per_task = replace(self.plan, config=config, threads=part), 2 * part
        else:
            self.max_tasks, self.steps_per_task = (
                _QUEUED_PER_THREAD * sum(self._client.nthreads().values()),
                None,
            )
        # As a task's result, the plan is made again when its worker dies. Scattered data would be lost.
        self._sent_plan = self._client.submit(pickle.loads, pickle.dumps(self.plan), pure=False)

    def submit(self, steps: Sequence[Step]) -> Future[list[StepResult]]:
        from distributed import Future as Task
        from distributed.client import ClosedClientError

        future: Future[list[StepResult]] = Future()

        def fetch(task: Task) -> None:
            try:
                future.set_result(pickle.loads(task.result()))
            except Exception as error:
                future.set_exception(error if isinstance(error, self.crashes) else self._failure(error))

        sent = pickle.dumps(steps)
        try:
            self._client.submit(_run_pickled, self._sent_plan, sent, pure=False).add_done_callback(fetch)
        except (OSError, RuntimeError, CancelledError, ClosedClientError) as error:
            raise self._failure(error) from None
        return future

    def _failure(self, error: Exception) -> ClusterError:
        return ClusterError(f"The cluster at {self._address} failed: {error}")

    def close(self) -> None:
        self._client.close()


def _run_pickled(plan: Plan, steps: bytes) -> bytes:
    return pickle.dumps(run_task(plan, pickle.loads(steps)))
