"""The local judge, which combines retrieval, entailment and the rules' signals into one probability."""

from collections.abc import Mapping, Sequence
from typing import Any

from evaluators.judges.local import basis, support
from evaluators.judges.local.embedding import embed_whole
from evaluators.judges.local.models import (
    EMBEDDING,
    ENTAILMENT,
    ModelError,
    adapters_version,
    models_for,
    require_extra,
)
from evaluators.judges.local.settings import LocalSettings
from evaluators.judges.protocol import Claim, Confidence, Failure, Judgment, Question
from evaluators.judges.rules.party import judge_party
from evaluators.judges.rules.version import version
from evaluators.judges.weights import shipped
from evaluators.report import Usage


class LocalJudge:
    name = "local"
    confidence: Confidence = "HIGH"
    destination = None

    def __init__(self, settings: LocalSettings | None = None) -> None:
        require_extra()
        self._settings = settings or LocalSettings()
        self._models = models_for(self._settings)

    @property
    def settings(self) -> Mapping[str, Any]:
        return {
            "name": self.name,
            "entailment_model": ENTAILMENT,
            "english_model": self._models.for_english,
            "adapters": adapters_version(),
            "embedding_model": EMBEDDING,
            "weights": shipped(self.name).version,
            "rules": version(),
            "precision": self._settings.precision,
        }

    def take_usage(self) -> Usage:
        return Usage()

    def judge(self, claims: Sequence[Claim]) -> list[Judgment | Failure]:
        answers: dict[int, Judgment | Failure] = {}
        for question in dict.fromkeys(claim.question for claim in claims):
            asked = {number: claim for number, claim in enumerate(claims) if claim.question == question}
            try:
                answers |= zip(asked, self._answer(question, list(asked.values())), strict=True)
            except ModelError as error:
                answers |= dict.fromkeys(asked, Failure(str(error)))
        return [answers[number] for number in range(len(claims))]

    def embed(self, texts: Sequence[str]) -> list[list[float]] | Failure:
        """Return a unit vector per text. A long text is the mean of its passages, so all of it counts."""
        try:
            return [vector.tolist() for vector in embed_whole(texts, self._models)]
        except ModelError as error:
            return Failure(str(error))

    def _answer(self, question: Question, claims: Sequence[Claim]) -> list[Judgment]:
        if question == "party":
            # Who speaks is told by headings and reporting verbs, which these models weren't trained to read.
            return [judge_party(claim) for claim in claims]
        if question == "basis":
            return basis.judge_basis(claims, self._models)
        return [
            support.judgment(readings, shipped(self.name)) for readings in support.read(claims, self._models)
        ]
