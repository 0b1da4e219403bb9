"""The questions that counted, as items for a reviewer."""

from collections.abc import Iterator
from typing import Any, Literal

from evaluators.judges.counsel import Opinion
from evaluators.norms.case import Case
from evaluators.norms.logic.questionnaire import open_questions
from evaluators.norms.logic.reading import OUTCOMES, Reading, Value
from evaluators.norms.logic.tree import Question
from evaluators.norms.settings import Settings
from evaluators.report import Choice, Finding, Item, Mark, Severity

ANSWERS: dict[str, Value] = {"yes": True, "no": False, "unknown": None}
"""A reviewer's choices, as they are stored."""
NAMES: dict[Value, Literal["yes", "no", "unknown"]] = {True: "yes", False: "no", None: "unknown"}
WORDS: dict[Value, str] = {True: "Yes", False: "No", None: "The facts don't say"}


def items_of(reading: Reading, case: Case, settings: Settings) -> list[Item]:
    """Make an item of each question that counted. One asked in several places is one item."""
    leaves = reading.tree.leaves
    first: dict[str, str] = {}
    for id in filter(leaves.__contains__, reading.counted):
        first.setdefault(leaves[id].key, id)
    weights = {entry.question.key: entry.weight for entry in open_questions([reading])}
    return [_item(reading, id, case, settings, weights.get(key, 0.0)) for key, id in first.items()]


def describe(item: Item) -> str:
    """Return a question with the answer that it got."""
    given = item.details["person"] or item.details["model"]
    answer = f"{WORDS[given['decision']]}. {given.get('reasoning', '')}" if given else "None was given."
    return f"Question: {item.text}\nAnswer: {answer}".strip()


def _item(reading: Reading, id: str, case: Case, settings: Settings, weight: float) -> Item:
    question = reading.tree.leaves[id]
    ruling, opinion = reading.sheet.rulings.get(question.key), reading.sheet.given(question.key)
    decides = reading.decides(question.key)
    judged = opinion.decision if opinion else None
    quoted = [span for quote in (opinion.citations if opinion else ()) for span in case.locate(quote)]
    marks = [Mark(role="snippet", span=span) for span in quoted] or [
        Mark(role="suggested", span=span) for span in case.sentences_on(question.for_judge)
    ]
    item = Item.of(
        id,
        question.prompt,
        () if ruling else _findings(reading, question, opinion, case, settings, decides),
        evidence=[question.key, case.hash, opinion and [judged], ruling and [ruling.decision]],
        assessed=reading.sheet.answered(question.key),
        marks=marks,
        choices=[
            Choice(value=value, label=WORDS[answer], verdict="approve" if answer == judged else "reject")
            for value, answer in ANSWERS.items()
        ],
        details=_details(reading, id, decides),
    )
    if item.status == "flagged":
        # Within a severity, what weighs more on the outcome comes first.
        item.risk = round(min(item.risk + 0.04 * weight, 1.0), 4)
    return item


def _findings(
    reading: Reading,
    question: Question,
    opinion: Opinion | None,
    case: Case,
    settings: Settings,
    decides: bool,
) -> Iterator[Finding]:
    severity: Severity = "high" if decides else "medium"
    matters = question.key in reading.open
    if opinion is None:
        failure = reading.sheet.failures.get(question.key)
        yield Finding(
            check="judge_failed" if failure else "facts_missing",
            severity=severity if matters else "low",
            message=(failure.reason if failure else "No model answered this question.")
            + (" The outcome hangs on it." if matters else " The outcome doesn't hang on it."),
        )
        return
    if opinion.decision is None:
        message = "The description of the use case doesn't say."
        yield Finding(
            check="facts_missing", severity=severity, message=message, certainty=1 if matters else 0.75
        )
    elif (confidence := opinion.confidence or 0) < settings.low_confidence:
        message = f"The model answered {WORDS[opinion.decision].lower()}, but is only {confidence:.0%} sure."
        yield Finding(check="low_confidence", severity=severity, message=message, certainty=0.8)
    for quote in opinion.citations:
        if not case.locate(quote):
            message = f"The model cites words that are not in the use case: “{quote}”"
            yield Finding(check="quote_not_in_source", severity=severity, message=message)


def _details(reading: Reading, id: str, decides: bool) -> dict[str, Any]:
    tree, question = reading.tree, reading.tree.leaves[id]
    ruling, opinion = reading.sheet.rulings.get(question.key), reading.sheet.given(question.key)
    return {
        "question": question.key,
        "help": question.help,
        "articles": question.articles,
        "context": [{"label": item.label, "text": item.text} for item in question.context],
        "model": opinion and opinion.model_dump(mode="json"),
        "person": ruling and ruling.model_dump(mode="json"),
        "norm": tree.title,
        "outcome": reading.outcome,
        "decides": decides,
        "if_yes": OUTCOMES[reading.value_if(question.key, True)],
        "if_no": OUTCOMES[reading.value_if(question.key, False)],
        "path": [
            {"label": node.label, "operator": node.operator, "value": reading.values[node.id]}
            for node in tree.ancestors(id)
            if len(node.children) > 1 or node.operator == "not"
        ],
    }
