"""The judge that asks a model on an OpenAI-compatible server."""

from collections.abc import Mapping, Sequence
from typing import Any

from evaluators.judges.llm import prompts
from evaluators.judges.llm.batches import (
    ClaimBatch,
    Question,
    Task,
    at_half_size,
    batch_of,
    pack,
    questions_for,
)
from evaluators.judges.llm.cache import CacheEntry
from evaluators.judges.llm.client import Client, system_prompt
from evaluators.judges.llm.evidence import judgment_of
from evaluators.judges.llm.filtered import despite_withheld, refused_passages, without
from evaluators.judges.llm.replies import Refused
from evaluators.judges.llm.settings import LlmSettings
from evaluators.judges.llm.sources import PromptSource
from evaluators.judges.protocol import Claim, Confidence, Failure, Judgment
from evaluators.report import Usage

_VERSION = 3
"""Raised when the same prompt and answer may give another judgment, which outdates the cached ones."""
_SKIPPED = Failure("The model did not give exactly one answer for each claim, though it was asked twice.")
_TOO_LONG = Failure("The claim and its passages don't fit in a request. Raise judge.context_tokens.")
_WITHHELD = Failure("The server's content filter refuses the passage that a claim rests on.")
_NO_TEXT = Judgment("not_stated", 0.0, "There is no text to compare.")

Results = dict[str, Judgment | Failure]


class LlmJudge:
    name = "llm"
    confidence: Confidence = "HIGH"

    def __init__(self, settings: LlmSettings) -> None:
        self.client = Client(settings)

    @property
    def settings(self) -> Mapping[str, Any]:
        return {"name": self.name, "base_url": self.destination, **self.client.settings.affecting_answers()}

    @property
    def destination(self) -> str:
        return self.client.server.address

    def take_usage(self) -> Usage:
        return self.client.meter.take()

    def embed(self, texts: Sequence[str]) -> list[list[float]] | Failure:
        return self.client.embed(texts)

    def judge(self, claims: Sequence[Claim]) -> list[Judgment | Failure]:
        tasks = self._tasks(claims)
        results: Results = {}
        unknown = []
        for key, task in {task.key: task for task in tasks}.items():
            if known := self.client.recall(key, CacheEntry[Judgment]):
                results[key] = known
            elif task.claim.text.strip() and task.source.whole.passages:
                unknown.append(task)
            else:
                results[key] = _NO_TEXT
        questions = questions_for(unknown, self.client.settings)
        results |= {question.task.key: _TOO_LONG for question in questions if not question.shown.passages}
        self._ask([question for question in questions if question.shown.passages], results)
        return [results.get(task.key, _SKIPPED) for task in tasks]

    def _tasks(self, claims: Sequence[Claim]) -> list[Task]:
        """Give each claim a cache key of its own, so that a rerun asks only what is new."""
        embed = self.embed if self.client.settings.embedding_model else None
        read = {id(claim.passages): claim.passages for claim in claims}
        sources = {identity: PromptSource(blocks, embed) for identity, blocks in read.items()}
        shared = {source.fingerprint: source for source in sources.values()}
        tasks = []
        for claim in claims:
            source = shared[sources[id(claim.passages)].fingerprint]
            prompt = system_prompt(prompts.instructions([claim.question]), prompts.answers_to(1))
            key = self.client.key(
                _VERSION, prompt, claim.text, source.fingerprint, self.client.settings.embedding_model
            )
            tasks.append(Task(key, claim, source))
        return tasks

    def _ask(self, questions: list[Question], results: Results) -> None:
        """Put the questions to the model. Those that it skips are asked once more, in smaller batches."""
        settings = self.client.settings
        halved = settings.model_copy(update={"claims_per_request": -(-settings.claims_per_request // 2)})
        for limits in (settings, halved):
            for answered in self.client.each(self._answers, pack(questions, limits)):
                results |= answered
            questions = [question for question in questions if question.task.key not in results]

    def _answers(self, batch: ClaimBatch, searched: bool = False) -> Results:
        """Ask a batch. `searched` says that the passages which the server refuses are out of it already."""
        instructions = prompts.instructions(question.task.claim.question for question in batch.questions)
        reply = self.client.request(instructions, batch.data(), prompts.answers_to(len(batch.questions)))
        if isinstance(reply, Refused):
            return self._in_parts(batch, reply, searched)
        if isinstance(reply, Failure):
            return {question.task.key: reply for question in batch.questions}
        if reply.value.model_extra:
            return {}  # The model has ids of its own, so any answer may be another claim's.
        results: Results = {}
        for index, question in enumerate(batch.questions):
            if answer := getattr(reply.value, prompts.claim_id(index)):
                results[question.task.key] = self._kept(judgment_of(answer, question), question, reply.model)
        return results

    def _kept(self, judgment: Judgment, question: Question, model: str | None) -> Judgment | Failure:
        if not question.withheld:
            self.client.keep(question.task.key, CacheEntry(value=judgment, model=model))
            return judgment
        # This is not cached, so that the whole source is read once the filter allows it.
        return despite_withheld(judgment, question) or _WITHHELD

    def _in_parts(self, batch: ClaimBatch, refusal: Refused, searched: bool) -> Results:
        """Ask again in parts what the server refused as a whole. Claims that are in no part fail."""
        questions, parts = batch.questions, []
        if refusal.because == "size":
            parts, searched = at_half_size(batch, self.client.settings), False
        elif searched:
            parts = _halves(questions)
        elif refusal.because == "content" or len(questions) > 1:
            # Claims share their passages, so halving the claims alone would put a refused one in each half.
            refused, searched = refused_passages(self.client, list(batch.numbers)), True
            if refused:
                parts = [batch_of(without(questions, refused))]
            elif refused is not None and refusal.because == "content":
                parts = _halves(questions)
        asked = {question.task.key for part in parts for question in part.questions}
        results: Results = {q.task.key: refusal for q in questions if q.task.key not in asked}
        for part in parts:
            results |= self._answers(part, searched) if part.questions else {}
        return results


def _halves(questions: Sequence[Question]) -> list[ClaimBatch]:
    middle = len(questions) // 2
    return [batch_of(questions[:middle]), batch_of(questions[middle:])] if middle else []
