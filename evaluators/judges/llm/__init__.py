"""The judge that asks any OpenAI-compatible server. Making one sends nothing."""

from evaluators.judges.llm.client import Client
from evaluators.judges.llm.judge import LlmJudge
from evaluators.judges.llm.settings import LlmSettings

__all__ = ["Client", "LlmJudge", "LlmSettings"]
