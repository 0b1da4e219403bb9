"""From a name and the configuration to a judge."""

from collections.abc import Mapping
from typing import Any

from evaluators.errors import InputError
from evaluators.judges.protocol import Judge
from evaluators.judges.rules import RulesJudge


def make_judge(name: str | None = None, settings: Mapping[str, Any] | None = None) -> Judge:
    name = name or ((settings or {}).get("judge") or {}).get("name") or "rules"
    if name != "rules":
        raise InputError(f"there is no judge {name!r}")
    return RulesJudge()
