"""Claims packed into few requests that fit the context, each passage sent once in a request."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from evaluators.judges.llm import prompts, tokens
from evaluators.judges.llm.client import as_data, system_prompt
from evaluators.judges.llm.settings import LlmSettings
from evaluators.judges.llm.sources import PromptPassage, PromptSource, Reading
from evaluators.judges.protocol import Claim

_CLAIM_TOKENS = 40 + 100
"""The tokens for a claim's fields and its place in the schema, plus those for its answer."""
_WHOLE_SOURCE = 0.75
"""The share of a request that one source may fill. The rest is for the claims on it."""
_LEAST_EXCERPT = 0.1
"""The share of a request that each claim's excerpt may fill, however many claims there are."""
_LEAST_ROOM = 600
"""With fewer tokens than this, a claim would be judged on scraps of its source."""


@dataclass(frozen=True)
class Task:
    key: str
    claim: Claim
    source: PromptSource


@dataclass(frozen=True)
class Question:
    task: Task
    shown: Reading
    withheld: tuple[PromptPassage, ...] = ()
    """Passages that would have been shown, had the server not refused them."""

    @property
    def on_excerpt(self) -> bool:
        return self.shown is not self.task.source.whole


@dataclass
class ClaimBatch:
    questions: list[Question] = field(default_factory=list)
    numbers: dict[PromptPassage, int] = field(default_factory=dict)
    size: int = 0

    def cost_of(self, question: Question) -> int:
        # A passage that is here already may still have to be named by its number.
        passages = sum(2 if passage in self.numbers else passage.size for passage in question.shown.passages)
        if any(other.shown is question.shown for other in self.questions):
            passages = tokens.size(self._named(question))
        return _own_size(question.task.claim) + passages

    def add(self, question: Question) -> None:
        self.size += self.cost_of(question)
        self.questions.append(question)
        for passage in question.shown.passages:
            self.numbers.setdefault(passage, len(self.numbers) + 1)

    def data(self) -> dict[str, Any]:
        """Build the request's data. Passages come first, where a server's prompt cache can reuse them."""
        claims = []
        for index, question in enumerate(self.questions):
            id, claim = prompts.claim_id(index), question.task.claim
            text = {} if claim.question == "party" else {"text": claim.text}
            claims.append({"id": id, "question": claim.question, "passages": self._named(question), **text})
        return {"passages": {n: passage.text for passage, n in self.numbers.items()}, "claims": claims}

    def _named(self, question: Question) -> str:
        """Write the numbers of a question's passages as "1-4,7", in reading order."""
        numbers = enumerate(self.numbers[passage] for passage in question.shown.passages)
        runs = [[n for _, n in run] for _, run in groupby(numbers, key=lambda pair: pair[1] - pair[0])]
        return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def questions_for(tasks: Sequence[Task], settings: LlmSettings) -> list[Question]:
    """Pair each claim with its whole source if that fits, or else with an excerpt, which may be empty."""
    room = _room(settings)
    sharing = Counter(task.source for task in tasks)
    questions = []
    for task in tasks:
        free = room - _own_size(task.claim)
        shown = task.source.whole
        if shown.size > min(free, room * _WHOLE_SOURCE):
            share = max(room * _WHOLE_SOURCE / sharing[task.source], room * _LEAST_EXCERPT, 600)
            # Who speaks can't be told without the whole of the last passage.
            last = shown.passages[-1].size if task.claim.question == "party" else 0
            shown = task.source.excerpt(task.claim, min(free, int(share) + last)) if free > 0 else Reading([])
        questions.append(Question(task, shown))
    return questions


def pack(questions: Iterable[Question], settings: LlmSettings) -> list[ClaimBatch]:
    """Pack questions into requests. Each joins the open request to which it adds least."""
    room = _room(settings)
    by_source: dict[PromptSource, list[Question]] = {}
    for question in questions:
        by_source.setdefault(question.task.source, []).append(question)
    batches: list[ClaimBatch] = []
    for group in by_source.values():
        for index, question in enumerate(group):
            # Starting on a source where its next claims won't fit would mean sending it twice.
            rest = group[index + 1 : index + settings.claims_per_request] if not question.on_excerpt else []
            fitting = []
            for batch in batches[-4:]:
                started = any(other.shown is question.shown for other in batch.questions)
                following = [] if started else rest
                cost = batch.cost_of(question)
                needed = cost + sum(_own_size(other.task.claim) + 5 for other in following)
                seats = settings.claims_per_request - len(batch.questions)
                if batch.size + needed <= room and len(following) < seats:
                    fitting.append((cost, batch))
            if not fitting:
                batches.append(ClaimBatch())
            (min(fitting, key=lambda pair: pair[0])[1] if fitting else batches[-1]).add(question)
    return batches


def batch_of(questions: Iterable[Question]) -> ClaimBatch:
    batch = ClaimBatch()
    for question in questions:
        batch.add(question)
    return batch


def at_half_size(batch: ClaimBatch, settings: LlmSettings) -> list[ClaimBatch]:
    """Pack a batch's claims into requests of half its size. Claims that don't fit in one are left out."""
    if (room := batch.size // 2) < _LEAST_ROOM:
        return []
    smaller = settings.model_copy(update={"context_tokens": settings.context_tokens - _room(settings) + room})
    questions = questions_for([question.task for question in batch.questions], smaller)
    return pack((question for question in questions if question.shown.passages), smaller)


def _room(settings: LlmSettings) -> int:
    longest = system_prompt(prompts.instructions(prompts.QUESTIONS), prompts.answers_to(1))
    return settings.context_tokens - tokens.size(longest)


def _own_size(claim: Claim) -> int:
    return _CLAIM_TOKENS + (0 if claim.question == "party" else tokens.size(as_data(claim.text)))
