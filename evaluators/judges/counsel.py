"""Putting a legal yes/no question to a judge. Only a model answers; the others point to the facts."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field

from evaluators.document import Block, Span
from evaluators.glossary import meanings_in
from evaluators.judges.glossed import unglossed
from evaluators.judges.llm import Client, LlmJudge
from evaluators.judges.llm.client import size_of
from evaluators.judges.protocol import Failure, Judge
from evaluators.languages import detect_language
from evaluators.search.retrieval import IndexedSource, indexed

_INSTRUCTIONS = """\
You answer one legal yes/no question about the use case described in "facts". Apply "guidance" and \
"legal_context"; "topic" names the rule that the question belongs to. Answer the question as it is put, \
not whether the rule as a whole applies or is obeyed.
"reasoning": two or three sentences in English.
"citations": the decisive words, copied exactly from the facts; none if the facts are silent.
"decision": true for yes, false for no, null if the facts neither say nor clearly imply it. \
Silence is not a no.
"confidence": from 0 to 1."""
_SENTENCES_POINTED_TO = 3
# Nearly every question and description has these, so they tell no sentence from another.
_EVERYWHERE = re.compile(
    r"\b(?:systems?|AI|organi[sz]ation|entity|actor|us(?:e[sd]?|ing)|intended|meant)\b", re.I
)


@dataclass(frozen=True)
class LegalQuestion:
    prompt: str
    guidance: str = ""
    context: tuple[str, ...] = ()
    topic: str = ""


class Opinion(BaseModel, frozen=True):
    decision: bool | None = None
    """None when the facts don't say, or when the judge can't answer."""
    confidence: float | None = None
    reasoning: str = ""
    citations: tuple[str, ...] = ()
    """The judge's quotes from the facts, as it gave them."""

    @property
    def given(self) -> bool:
        """Whether the judge answered at all. One that can't has no confidence to state."""
        return self.confidence is not None


@dataclass(frozen=True)
class Counsel:
    ask: Callable[[LegalQuestion, str], Opinion | Failure]
    """From a question and the facts. May be called from many threads."""
    at_once: int | None
    """How many questions may be under way. None when asking costs nothing."""


NO_COUNSEL = Counsel(lambda question, facts: Opinion(), None)
"""Leaves every question to a person."""


def counsel_of(judge: Judge, facts: str = "") -> Counsel:
    """A model is also told what the glossary in force says of the terms in `facts`."""
    judge = unglossed(judge)
    if isinstance(judge, LlmJudge):
        terms = dict(sorted(meanings_in(facts).items()))
        return Counsel(partial(_ask_model, judge.client, terms), judge.client.settings.concurrency)
    return NO_COUNSEL


def characters_too_many(judge: Judge, questions: Iterable[LegalQuestion], facts: str) -> int:
    """Estimate by how much the facts must be cut for the judge to read them with each question.

    A question that is too long without any facts is left out: cutting them would not help.
    """
    model, terms = unglossed(judge), meanings_in(facts)
    if not isinstance(model, LlmJudge):
        return 0

    def room(question: LegalQuestion, text: str) -> int:
        asked = size_of(_INSTRUCTIONS, _data(terms, question, text), _Reply)
        return model.client.settings.context_tokens - asked

    rooms = {question: left for question in questions if (left := room(question, "")) > 0}
    if not rooms:
        return 0
    longest = min(rooms, key=rooms.__getitem__)
    left = room(longest, facts)
    return math.ceil(len(facts) * -left / (rooms[longest] - left)) if left < 0 else 0


def pointer_into(facts: Sequence[Block]) -> Callable[[LegalQuestion], list[Span]]:
    """Finds the sentences of the facts that bear on a question, by their words."""
    source = indexed(facts)
    return lambda question: list(_sentences(source, question.prompt))


@lru_cache(maxsize=20_000)
def _sentences(source: IndexedSource, prompt: str) -> list[Span]:
    match = source.index(detect_language(prompt)).match(_EVERYWHERE.sub(" ", prompt))
    return source.spans(sorted(match.cover(_SENTENCES_POINTED_TO)))


def _unknown_as_null(value: Any) -> Any:
    return None if isinstance(value, str) and value.strip().lower() in ("null", "unknown") else value


class _Reply(BaseModel):
    # The decision comes after its grounds, so that a model has written those before it decides.
    reasoning: str
    citations: Annotated[list[str], BeforeValidator(lambda quotes: quotes or [])] = []
    decision: Annotated[bool | None, BeforeValidator(_unknown_as_null)]
    confidence: float = Field(allow_inf_nan=False)


def _data(terms: dict[str, str], question: LegalQuestion, facts: str) -> dict[str, Any]:
    # The facts come first: servers reuse the work on a prompt's beginning.
    data = {
        "facts": facts,
        "terms": terms,
        "topic": question.topic,
        "legal_context": question.context,
        "guidance": question.guidance,
        "question": question.prompt,
    }
    return {name: part for name, part in data.items() if part}


def _ask_model(
    client: Client, terms: dict[str, str], question: LegalQuestion, facts: str
) -> Opinion | Failure:
    reply = client.ask(_INSTRUCTIONS, _data(terms, question, facts), _Reply)
    if isinstance(reply, Failure):
        return reply
    return Opinion(
        decision=reply.decision,
        confidence=min(max(reply.confidence, 0.0), 1.0),
        reasoning=reply.reasoning.strip(),
        citations=tuple(quote for quote in reply.citations if quote.strip()),
    )
