"""The `judge` section of the configuration."""

from typing import Literal, get_args

from evaluators.judges.llm.settings import LlmSettings
from evaluators.judges.local.settings import LocalSettings

JudgeName = Literal["rules", "local", "llm"]
JUDGE_NAMES: tuple[JudgeName, ...] = get_args(JudgeName)


class JudgeSettings(LlmSettings, frozen=True):
    name: JudgeName | None = None
    local: LocalSettings = LocalSettings()
