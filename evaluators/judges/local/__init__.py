"""The judge that reads with models on this machine. Importing it needs no torch."""

from evaluators.judges.local.judge import LocalJudge
from evaluators.judges.local.settings import LocalSettings

__all__ = ["LocalJudge", "LocalSettings"]
