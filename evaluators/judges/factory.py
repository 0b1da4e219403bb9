"""From a name and the configuration to a judge."""

import os
from collections.abc import Mapping
from typing import Any

from evaluators.errors import InputError, validated
from evaluators.judges.llm import LlmJudge
from evaluators.judges.protocol import Judge
from evaluators.judges.rules import RulesJudge
from evaluators.judges.settings import JUDGE_NAMES, JudgeSettings


def make_judge(name: str | None = None, settings: Mapping[str, Any] | None = None) -> Judge:
    """The judge of that name, or else the configuration's. Nothing is sent or loaded until it is asked.

    The environment can complete the llm judge's settings, but never chooses that judge.
    """
    chosen = validated(JudgeSettings, (settings or {}).get("judge") or {}, "judge")
    name = name or chosen.name or "rules"
    if name == "rules":
        return RulesJudge()
    if name == "local":
        from evaluators.judges.local import LocalJudge

        return LocalJudge(chosen.local)
    if name == "llm":
        model = chosen.model or os.environ.get("SECONDREAD_MODEL", "").strip()
        return LlmJudge(chosen.model_copy(update={"model": model}))
    raise InputError(f"there is no judge {name!r}; the judges are {', '.join(JUDGE_NAMES)}")
