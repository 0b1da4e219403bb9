"""An assessment's calls to its model, which nobody has to wait for."""

import threading
from collections.abc import Collection
from concurrent.futures import Future
from dataclasses import replace
from functools import partial

from evaluators.judges import Failure
from evaluators.judges.counsel import Counsel, LegalQuestion, Opinion

Reply = Opinion | Failure


class Calls:
    """Ends the wait for a reply. A call that was given up runs out in its own thread, unheard."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._waiting: dict[Future[Reply], LegalQuestion] = {}
        self._stopped: Failure | None = None

    def through(self, counsel: Counsel) -> Counsel:
        return replace(counsel, ask=partial(self._ask, counsel)) if counsel.at_once else counsel

    def stop(self, reason: str) -> None:
        """Fail the calls that are under way, and all later ones."""
        with self._lock:
            self._stopped = Failure(reason)
            self._give_up(self._stopped, keep=())

    def keep_only(self, needed: Collection[LegalQuestion]) -> None:
        """Leave the other questions that are under way without an answer."""
        with self._lock:
            self._give_up(Opinion(), keep=needed)

    def _give_up(self, reply: Reply, keep: Collection[LegalQuestion]) -> None:
        for call, question in list(self._waiting.items()):
            if question not in keep:
                del self._waiting[call]
                call.set_result(reply)

    def _ask(self, counsel: Counsel, question: LegalQuestion, facts: str) -> Reply:
        call: Future[Reply] = Future()
        with self._lock:
            if self._stopped:
                return self._stopped
            self._waiting[call] = question
        threading.Thread(target=self._call, args=(call, counsel, question, facts), daemon=True).start()
        return call.result()

    def _call(self, call: Future[Reply], counsel: Counsel, question: LegalQuestion, facts: str) -> None:
        try:
            end = partial(call.set_result, counsel.ask(question, facts))
        except Exception as error:  # It is raised again in the thread that waits.
            end = partial(call.set_exception, error)
        with self._lock:
            if self._waiting.pop(call, None):
                end()
