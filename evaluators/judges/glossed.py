"""Any judge, given its claims in the terms that their passages use."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

from evaluators.glossary import Reworded, reworded
from evaluators.judges.protocol import Claim, Confidence, Embedder, Failure, Judge, Judgment
from evaluators.report import Usage


@dataclass(frozen=True)
class GlossedJudge:
    """Only claims are reworded, so the offsets of evidence hold."""

    inner: Judge

    @property
    def name(self) -> str:
        return self.inner.name

    @property
    def confidence(self) -> Confidence:
        return self.inner.confidence

    @property
    def settings(self) -> Mapping[str, Any]:
        return self.inner.settings

    @property
    def destination(self) -> str | None:
        return self.inner.destination

    def take_usage(self) -> Usage:
        return self.inner.take_usage()

    def judge(self, claims: Sequence[Claim]) -> list[Judgment | Failure]:
        said = [
            Reworded(c.text) if c.question == "party" else reworded(c.text, c.passages, c.language)
            for c in claims
        ]
        answers = self.inner.judge([replace(c, text=one.text) for c, one in zip(claims, said, strict=True)])
        if len(answers) != len(claims):
            return answers
        return [
            replace(answer, reason=f"{answer.reason} {one.note}")
            if one.swaps and isinstance(answer, Judgment)
            else answer
            for answer, one in zip(answers, said, strict=True)
        ]


class _GlossedEmbedder(GlossedJudge):
    def embed(self, texts: Sequence[str]) -> list[list[float]] | Failure:
        return cast(Embedder, self.inner).embed(texts)


def glossed(judge: Judge) -> Judge:
    return _GlossedEmbedder(judge) if isinstance(judge, Embedder) else GlossedJudge(judge)


def unglossed(judge: Judge) -> Judge:
    return judge.inner if isinstance(judge, GlossedJudge) else judge
