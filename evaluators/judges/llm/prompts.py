"""What the model is told about claims, and the form of its answer."""

from collections.abc import Iterable
from functools import cache
from typing import Any, Literal

from pydantic import BaseModel, create_model

from evaluators.judges.protocol import Label, Question

_TASK = """\
You check statements about legal documents, in any language. "passages" holds numbered source texts. \
Each of the "claims" has a question, and the numbers of the passages that count for it. \
Use only those, and no knowledge of your own."""

QUESTIONS: dict[Question, str] = {
    "support": """\
Question "support": do the passages state all that the claim says? A paraphrase or translation counts. \
It is contradicted if a party, figure, date, outcome, negation or obligation (may, must) differs, \
and not_stated if they are silent on any part.""",
    "basis": """\
Question "basis": is the claim drawn from the passages? It may put the court's rule in general words \
and omit the facts of the case. It is contradicted if they hold otherwise, \
and not_stated if they lack the rule.""",
    "party": """\
Question "party": is the claim's last passage a party's argument, plea or ground of appeal? \
The earlier ones only lead up to it. It is supported if so, contradicted if it is the court's own reasoning \
or adopted by the court, and not_stated if one can't tell. Quote the words that show who speaks.""",
}

_ANSWER = """\
Answer each claim under its id. "reason": one short sentence in English. "quotes": the decisive words, \
copied exactly from the passages and never from the claim; at least one unless the verdict is not_stated."""


class Answer(BaseModel):
    # The verdict comes after its grounds, so that a model has written those before it decides.
    reason: str
    quotes: list[str]
    verdict: Label
    confidence: Literal["high", "medium", "low"]


def claim_id(index: int) -> str:
    return f"c{index + 1}"


@cache
def answers_to(count: int) -> type[BaseModel]:
    """Build an answer model with a field per claim. Given a list, small models skip and repeat claims.

    The server is told that all are required. Here any may be missing, so that the others can be kept.
    """
    fields: dict[str, Any] = {claim_id(index): (Answer, None) for index in range(count)}
    return create_model("Answers", __config__={"extra": "allow"}, **fields)


def instructions(questions: Iterable[Question]) -> str:
    asked = set(questions)
    return "\n".join([_TASK, *(text for name, text in QUESTIONS.items() if name in asked), _ANSWER])
