"""Worker processes for inputs by the API, so that evaluating them never holds the server's interpreter."""

import asyncio
import os
import threading
import time
from concurrent.futures import BrokenExecutor
from typing import Any

from anyio import CapacityLimiter, to_thread

from evaluators import InputError, evaluate
from evaluators.judges import make_judge
from evaluators.judges.resources import resources_of
from secondread.batch import worker
from secondread.batch.executors import cores, thread_limits
from secondread.config import Config
from secondread.errors import BusyError, WorkerError
from secondread.store.reports.writer import Entry

MOST_WAITING = 32
_MOST_WORKERS = 4
_IDLE_SECONDS = 300


class EvaluationWorkers:
    """Evaluates inputs for one event loop. Each worker is a pool of one, so that it can be ended alone."""

    def __init__(self) -> None:
        self._turns = CapacityLimiter(1)
        self._idle: list[Any] = []
        self._admitted = 0

    async def evaluate(self, data: Any, kind: str | None, config: Config) -> Entry:
        """Wait for a worker and its report. Cancelling this leaves the line, or ends the worker."""
        if self._admitted >= self._turns.total_tokens + MOST_WAITING:
            raise BusyError(
                f"{MOST_WAITING} inputs are waiting to be evaluated already. Send this one again later."
            )
        self._admitted += 1
        try:
            count, config = await to_thread.run_sync(_shared_out, config)
            self._turns.total_tokens = count
            async with self._turns:
                return await self._in_a_worker(count, data, kind, config)
        finally:
            self._admitted -= 1

    async def _in_a_worker(self, count: int, *given: Any) -> Entry:
        pool, future = self._idle.pop() if self._idle else _new_pool(count), None
        try:
            future = await to_thread.run_sync(pool.submit, _evaluated, *given)
            entry: Entry = await asyncio.wrap_future(future)
        except BrokenExecutor:
            future = None
            raise WorkerError(
                "The evaluating process ended, perhaps for lack of memory. Nothing was stored."
            ) from None
        finally:
            if future and future.done() and not future.cancelled():
                self._idle.append(pool)
            else:
                threading.Thread(target=pool.shutdown, kwargs={"kill_workers": True}, daemon=True).start()
        return entry


def _shared_out(config: Config) -> tuple[int, Config]:
    """Return how many workers the judge can use, and the configuration with each one's share of requests."""
    needs = resources_of(make_judge(settings=config))
    if needs.requests:
        count = min(needs.requests, _MOST_WORKERS)
        return count, {**config, "judge": {**config["judge"], "concurrency": needs.requests // count}}
    # With at least two, one slow input doesn't hold up all the others.
    return 1 if needs.one_process else max(2, min(cores(), _MOST_WORKERS)), dict(config)


def _new_pool(among: int) -> Any:
    from loky import ProcessPoolExecutor

    return ProcessPoolExecutor(
        1,
        timeout=_IDLE_SECONDS,
        initializer=worker.step_back,
        initargs=(os.getpid(), False),
        env=thread_limits(among),
    )


def _evaluated(data: Any, kind: str | None, config: Config) -> Entry:
    started = time.perf_counter()
    try:
        report = evaluate(data, kind=kind, settings=config)
    except InputError as error:
        raise InputError(str(error)) from None  # A subclass may not survive pickling.
    return Entry.of(report, data, time.perf_counter() - started)
