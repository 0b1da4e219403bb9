"""How often a judge is right: on a user's labelled rows, and as measured for the judges that ship."""

from collections.abc import Callable, Sequence
from time import perf_counter

from pydantic import BaseModel

from evaluators.document import Block
from evaluators.judges.calibration.agreement import Confusion, auc
from evaluators.judges.calibration.labelled import LabelledRow
from evaluators.judges.protocol import Claim, Failure, Judge, Judgment
from evaluators.judges.weights import Accuracy, shipped

_BATCH = 32


class Prediction(BaseModel, frozen=True):
    """The judge's answer. Both fields are null where it failed."""

    id: str
    probability: float | None
    supported: bool | None


class Calibration(BaseModel, frozen=True):
    """A judge's measured accuracy. Measures cover the judged rows, and are null where undefined."""

    judge: str
    rows: int
    failures: dict[str, str]
    """Maps a row's id to the reason why it has no judgment."""
    balanced_accuracy: float | None
    interval: tuple[float, float] | None
    """The 95% interval of the balanced accuracy."""
    auc: float | None
    kappa: float | None
    confusion: Confusion
    claims_per_second: float | None
    """The speed by the wall clock, including the time that a judge takes to load its models."""
    predictions: list[Prediction]
    """The judge's answers, in the rows' order."""


def calibrate(
    rows: Sequence[LabelledRow], judge: Judge, progress: Callable[[int, int], None] | None = None
) -> Calibration:
    """Measure a judge on labelled rows. `progress` is told how many are done, of how many."""
    claims = as_claims(rows)
    # Rows of one source go together, so that it is indexed, embedded or sent once.
    order = sorted(range(len(rows)), key=lambda number: rows[number].source)
    answers: dict[int, Judgment | Failure] = {}
    started = perf_counter()
    for first in range(0, len(order), _BATCH):
        batch = order[first : first + _BATCH]
        answers |= zip(batch, judge.judge([claims[number] for number in batch]), strict=True)
        if progress:
            progress(len(answers), len(rows))
    seconds = perf_counter() - started
    answered = [(row, answers[number]) for number, row in enumerate(rows)]
    judged = [(row.supported, answer) for row, answer in answered if isinstance(answer, Judgment)]
    confusion = Confusion.of((truth, answer.label == "supported") for truth, answer in judged)
    return Calibration(
        judge=judge.name,
        rows=len(rows),
        failures={row.id: answer.reason for row, answer in answered if isinstance(answer, Failure)},
        balanced_accuracy=confusion.balanced_accuracy(),
        interval=confusion.interval(),
        auc=auc([truth for truth, _ in judged], [answer.probability for _, answer in judged]),
        kappa=confusion.kappa(),
        confusion=confusion,
        claims_per_second=len(judged) / seconds if judged and seconds else None,
        predictions=[_prediction(row, answer) for row, answer in answered],
    )


def as_claims(rows: Sequence[LabelledRow]) -> list[Claim]:
    sources = {row.source: (Block(id="source", text=row.source),) for row in rows}
    return [Claim(row.claim, sources[row.source], row.language) for row in rows]


def measured_accuracy(judge_name: str) -> list[Accuracy]:
    """Return a shipped judge's cross-validated accuracy on each public set. `llm` has none."""
    return list(shipped(judge_name).accuracy) if judge_name in ("rules", "local") else []


def _prediction(row: LabelledRow, answer: Judgment | Failure) -> Prediction:
    if isinstance(answer, Failure):
        return Prediction(id=row.id, probability=None, supported=None)
    return Prediction(id=row.id, probability=answer.probability, supported=answer.label == "supported")
