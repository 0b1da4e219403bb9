"""How often a judge is right on a user's labelled rows."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from time import perf_counter

from pydantic import BaseModel

from evaluators.judges.calibration.agreement import Confusion, auc
from evaluators.judges.calibration.labelled import LabelledRow
from evaluators.judges.calibration.outcomes import Outcomes
from evaluators.judges.calibration.sources import RowSource
from evaluators.judges.protocol import Claim, Failure, Judge, Judgment, Outcome
from evaluators.text.words import Range

_BATCH = 32


class Prediction(BaseModel, frozen=True):
    """The judge's answer. Where it failed, the row is `unchecked` and has no probability."""

    id: str
    probability: float | None
    supported: bool | None
    """The likelier answer, which is only a guess where the outcome is `unchecked`."""
    outcome: Outcome = "unchecked"
    evidence: list[Range] = []
    """Up to five ranges of the row's source, the likeliest first."""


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
    outcomes: Outcomes
    splits: dict[str, dict[str, Outcomes]]
    """The outcomes by `language` and by `fault`, as far as the rows give these."""


def calibrate(
    rows: Sequence[LabelledRow], judge: Judge, progress: Callable[[int, int], None] | None = None
) -> Calibration:
    """Measure a judge on labelled rows. `progress` is told how many are done, of how many."""
    sources = {source: RowSource(source) for source in dict.fromkeys(row.source for row in rows)}
    claims = [Claim(row.claim, sources[row.source].blocks, row.language) for row in rows]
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
    outcomes = [(row, answer.outcome) for row, answer in answered if isinstance(answer, Judgment)]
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
        predictions=[
            _prediction(row, claim, answer, sources[row.source])
            for (row, answer), claim in zip(answered, claims, strict=True)
        ],
        outcomes=Outcomes.of((row.supported, outcome) for row, outcome in outcomes),
        splits={field: split for field in ("language", "fault") if (split := _split(outcomes, field))},
    )


def _split(outcomes: Sequence[tuple[LabelledRow, Outcome]], field: str) -> dict[str, Outcomes]:
    groups: dict[str, list[tuple[bool, Outcome]]] = defaultdict(list)
    for row, outcome in outcomes:
        if value := getattr(row, field):
            groups[value].append((row.supported, outcome))
    return {value: Outcomes.of(groups[value]) for value in sorted(groups)}


def _prediction(row: LabelledRow, claim: Claim, answer: Judgment | Failure, source: RowSource) -> Prediction:
    if isinstance(answer, Failure):
        return Prediction(id=row.id, probability=None, supported=None)
    return Prediction(
        id=row.id,
        probability=answer.probability,
        supported=answer.label == "supported",
        outcome=answer.outcome,
        evidence=source.evidence(claim, answer),
    )
