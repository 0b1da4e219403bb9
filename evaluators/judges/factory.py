"""Makes judges from their names and the configuration."""

import os
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from evaluators.errors import InputError, validated
from evaluators.judges.llm import LlmJudge, LlmSettings
from evaluators.judges.llm.server import Server
from evaluators.judges.llm.settings import OPENAI_KEY
from evaluators.judges.protocol import Judge
from evaluators.judges.rules import RulesJudge
from evaluators.judges.settings import JUDGE_NAMES, JudgeSettings


def make_judge(name: str | None = None, settings: Mapping[str, Any] | None = None) -> Judge:
    """Make the judge of that name, or else the configuration's. It sends and loads nothing until asked.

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
        return LlmJudge(chosen.model_copy(update={"model": model_of(chosen)}))
    raise InputError(f"there is no judge {name!r}; the judges are {', '.join(JUDGE_NAMES)}")


def model_of(settings: JudgeSettings) -> str:
    """Return the llm judge's model, which is empty if neither the settings nor the environment name one."""
    return settings.model or os.environ.get("SECONDREAD_MODEL", "").strip()


def remake_judge(recorded: Mapping[str, Any], config: Mapping[str, Any]) -> Judge:
    """Make the judge that a report recorded, or `rules` where that one can't be used here.

    Text goes only to this machine, or to a server that the configuration names.
    """
    section = config.get("judge") or {}
    with suppress(InputError):  # It is not installed or set up here.
        if recorded.get("name") == "local":
            local = (section.get("local") or {}) | {"precision": recorded["precision"]}
            return make_judge("local", {"judge": {"local": local}})
        if recorded.get("name") == "llm":
            asked = {key: value for key, value in recorded.items() if key in LlmSettings.model_fields}
            if _is_configured(recorded, section):
                # The stored address lacks the login and the query that the configured one may have.
                return make_judge("llm", {"judge": section | asked | {"base_url": section.get("base_url")}})
            if Server(recorded["base_url"]).on_this_machine:
                caching = {key: section[key] for key in ("cache", "cache_folder") if key in section}
                key = {"key_variable": _key_variable_for(recorded["base_url"], section)}
                return make_judge("llm", {"judge": asked | caching | key})
    return make_judge("rules")


def _key_variable_for(address: str, section: Mapping[str, Any]) -> str:
    """Name the configured key if it is meant for this address. Any other server gets none."""
    variable: str = section.get("key_variable", OPENAI_KEY)
    with suppress(InputError):
        if Server.at(section.get("base_url"), variable).address == address:
            return variable
    return ""


def _is_configured(recorded: Mapping[str, Any], section: Mapping[str, Any]) -> bool:
    # The environment completes what the configuration chose, but chooses nothing itself.
    if section.get("name") == "llm" or (section.get("base_url") and section.get("model")):
        with suppress(InputError):
            named = make_judge("llm", {"judge": section}).settings
            return all(named.get(key) == recorded.get(key) for key in ("base_url", "model"))
    return False
