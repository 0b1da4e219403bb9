"""Collects a batch's results, to store many in one transaction."""

import secrets
import time
from dataclasses import dataclass, field
from pathlib import Path

from evaluators import Report
from secondread.batch.tasks import AlreadyStored, Evaluated
from secondread.intake import Refusal
from secondread.review.policy import Policy
from secondread.server.access import call, is_served
from secondread.store.reports.refusals import NewRefusal
from secondread.store.reports.runs import RunName
from secondread.store.reports.stored_keys import recall
from secondread.store.reports.uploads import UploadPart
from secondread.store.reports.writer import Batch, Saved, save

_MOST_WAITING = 500
_MOST_BYTES = 30_000_000
_SECONDS = 0.5, 5.0
"""The shortest and longest time between two transactions. The longest is all that a crash can lose."""
_WAIT_PER_SECOND_STORING = 20


@dataclass
class InputResult:
    name: str
    report: Report
    """The report, without its documents."""
    saved: Saved | None = None


@dataclass(frozen=True)
class Destination:
    db: Path
    run: RunName
    upload: str = ""
    """What the run's list of uploads calls this batch, such as its first files."""
    again: bool = False
    """Whether its reports take the place of the run's earlier ones on the same inputs."""
    upload_id: str = field(default_factory=secrets.token_hex)


class ReportBuffer:
    def __init__(self, destination: Destination | None, policy: Policy | None) -> None:
        self._destination, self._policy = destination, policy
        # A server's verdicts wait for each transaction, so those are kept short.
        self._most = _MOST_WAITING // 10 if destination and is_served(destination.db) else _MOST_WAITING
        self._waiting: list[Evaluated | AlreadyStored | Refusal] = []
        self._bytes = 0
        self._due_at = time.monotonic() + _SECONDS[0]
        self.seconds = 0.0
        """The time spent storing."""

    def add(self, result: Evaluated | AlreadyStored | Refusal) -> None:
        self._waiting.append(result)
        if isinstance(result, Evaluated) and (entry := result.entry):
            self._bytes += sum(blob.size for blob in (entry.input, *entry.documents))

    @property
    def is_due(self) -> bool:
        full = len(self._waiting) >= self._most or self._bytes >= _MOST_BYTES
        return bool(self._waiting) and (full or self._destination is None or time.monotonic() > self._due_at)

    def flush(self) -> list[InputResult | Refusal]:
        waiting, self._waiting, self._bytes = self._waiting, [], 0
        started = time.monotonic()
        ids = [result.id for result in waiting if isinstance(result, AlreadyStored)]
        saved, recalled = [], []
        if (to := self._destination) and ids:
            recalled = call(to.db, recall, ids)
        if to and waiting:
            saved = call(to.db, save, self._batch(to, waiting))
        spent = time.monotonic() - started
        self.seconds += spent
        self._due_at = time.monotonic() + min(max(_WAIT_PER_SECOND_STORING * spent, _SECONDS[0]), _SECONDS[1])
        new, old = iter(saved), iter(recalled)
        return [
            InputResult(result.name, result.report, next(new, None))
            if isinstance(result, Evaluated)
            else InputResult(result.name, *next(old))
            if isinstance(result, AlreadyStored)
            else result
            for result in waiting
        ]

    def _batch(self, to: Destination, results: list[Evaluated | AlreadyStored | Refusal]) -> Batch:
        part, entries = UploadPart(id=to.upload_id, name=_storable(to.upload)), []
        for result in results:
            name = _storable(result.name)
            if isinstance(result, Refusal):
                reason = _storable(result.reason)
                part.refusals.append(NewRefusal(name=name, reason=reason, passed_over=result.harmless))
            elif isinstance(result, AlreadyStored):
                part.repeats.append((name, result.id))
            elif result.entry:
                part.inputs.append(name)
                entries.append(result.entry)
        return Batch(run=to.run, entries=entries, policy=self._policy, again=to.again, upload=part)


def _storable(text: str) -> str:
    """Replace what UTF-8 can't hold, such as stray bytes in a file's name or half an emoji."""
    return text.encode(errors="replace").decode()
