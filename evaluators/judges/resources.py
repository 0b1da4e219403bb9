"""What each judge needs in order to run, so that a batch can be planned without knowing the judges."""

from dataclasses import dataclass

from evaluators.judges.llm import LlmJudge
from evaluators.judges.protocol import Judge


@dataclass(frozen=True)
class Resources:
    slow: bool = True
    """One input takes long enough to be worth a task of its own."""
    one_process: bool = True
    """More processes gain nothing, as with models that fill the cores and take gigabytes each."""
    requests: int | None = None
    """How many requests may be under way at once, for a judge that waits on a server."""


def resources_of(judge: Judge) -> Resources:
    """Describe a judge's needs. One that a user wrote is taken to be slow, and stays in this process."""
    if isinstance(judge, LlmJudge):
        return Resources(requests=judge.client.settings.concurrency)
    return Resources(slow=False, one_process=False) if judge.name == "rules" else Resources()
