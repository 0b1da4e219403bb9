"""Retrieval, entailment and the rules' signals in one probability."""

from collections.abc import Mapping, Sequence
from typing import Any

from evaluators.judges.local.settings import LocalSettings
from evaluators.judges.protocol import Claim, Confidence, Failure, Judgment
from evaluators.report import Usage


class LocalJudge:
    name = "local"
    confidence: Confidence = "HIGH"
    destination = None

    def __init__(self, settings: LocalSettings | None = None) -> None:
        self._settings = settings or LocalSettings()

    @property
    def settings(self) -> Mapping[str, Any]:
        return {"name": self.name}

    def take_usage(self) -> Usage:
        return Usage()

    def judge(self, claims: Sequence[Claim]) -> list[Judgment | Failure]:
        return [Failure("The local judge has no fitted weights.") for _ in claims]

    def embed(self, texts: Sequence[str]) -> list[list[float]] | Failure:
        return Failure("The local judge has no model loaded.")
