"""Measures recall: how many key facts of the reference, or else of the source, the backed sentences state."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from evaluators.document import Block
from evaluators.judges import Claim, Failure, Judgment
from evaluators.summaries.checks.grounding import Trace
from evaluators.summaries.model import Metric
from evaluators.summaries.source import Source
from evaluators.summaries.statements import Sentence, split

_CHOICE = 3
"""Key facts listed for each that is expected: two good summaries of one document choose differently."""
_MOST_EXPECTED = 10


@dataclass(frozen=True)
class Fact:
    text: str
    passage: int | None = None


def key_facts(source: Source, expected: int) -> list[Fact]:
    if reference := source.summary.reference:
        return [Fact(claim.text) for sentence in split(reference)[0] for claim in sentence.claims]
    chosen = source.salience.key_passages(min(expected, _MOST_EXPECTED) * _CHOICE + 2)
    return [Fact(source.passages[number].text, number) for number in chosen]


def questions(facts: Sequence[Fact], sentences: Sequence[Sentence], language: str) -> list[Claim]:
    """Build, for each fact, the question to the judge whether the summary states it."""
    summary = [Block(id=sentence.id, text=sentence.whole.text) for sentence in sentences]
    return [Claim(fact.text, summary, language, on_excerpt=True) for fact in facts]


def is_stated(answer: Judgment | Failure | None) -> bool:
    return isinstance(answer, Judgment) and answer.label == "supported"


def recall(
    facts: Sequence[Fact],
    answers: Sequence[Judgment | Failure],
    traces: Sequence[Trace],
    source: Source,
    expected: int,
) -> Metric:
    # A summary puts a long passage in fewer words, so it also counts when a supported claim rests on it.
    restated = {
        number
        for trace in traces
        for claim in trace.claims
        if claim.label == "supported"
        for number in source.numbers_of(claim.passages)
        if source.is_restated(number, claim.part.text)
    }
    rows: list[dict[str, Any]] = [
        ({"text": fact.text} if fact.passage is None else source.quote(source.passages[fact.passage]))
        | {"stated": is_stated(answer) or fact.passage in restated}
        for fact, answer in zip_longest(facts, answers)
    ]
    from_source = not source.summary.reference
    if from_source:
        # The judge is asked about the first few. In a long document, many more are worth stating.
        further = filter(source.salience.is_salient, sorted(restated - {fact.passage for fact in facts}))
        rows += [source.quote(source.passages[number]) | {"stated": True} for number in further]
    if any(isinstance(answer, Failure) for answer in answers):
        return Metric.unanswered(missed=[])
    missed = [row for row in rows if not row["stated"]]
    stated = len(rows) - len(missed)
    if not from_source:
        return Metric.share(stated, len(rows), "The facts are the reference's.", facts=rows, missed=missed)
    expected = min(expected, _MOST_EXPECTED, len(rows))
    note = f"The source's key facts were ranked here. A summary this long should state {expected}."
    note = note if rows else "The source has no sentence to take a fact from."
    return Metric.share(stated, expected, note, facts=rows, missed=missed[: max(0, expected - stated)])
