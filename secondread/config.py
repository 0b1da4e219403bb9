"""The configuration file: a section for each evaluator, and those of the application."""

import copy
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel

from evaluators.errors import InputError, validated
from evaluators.files import File
from evaluators.judges.settings import JudgeSettings
from evaluators.registry import EVALUATORS, settings_for
from secondread.monitoring.settings import AlertSettings
from secondread.policy import Policy
from secondread.signin import SignIn

Config = dict[str, Any]

_SECTIONS: dict[str, type[BaseModel]] = {
    "judge": JudgeSettings,
    "review": Policy,
    "auth": SignIn,
    "alerts": AlertSettings,
}


def load_config(path: str | Path | None = None) -> Config:
    """Read and check the file given, or else the one that SECONDREAD_CONFIG names."""
    path = path or os.environ.get("SECONDREAD_CONFIG")
    if not path:
        return {}
    try:
        return _checked(yaml.safe_load(File.at(Path(path)).text) or {})
    except (InputError, yaml.YAMLError) as error:
        raise InputError(f"{path}: {error}") from None


def policy_of(config: Mapping[str, Any]) -> Policy | None:
    return validated(Policy, config["review"], "review") if config.get("review") else None


def with_judge(config: Mapping[str, Any], name: str | None, model: str | None = None) -> Config:
    """The configuration with the user's choice of judge in place of the file's."""
    chosen = {key: value for key, value in {"name": name, "model": model}.items() if value}
    return {**copy.deepcopy(dict(config)), "judge": {**(config.get("judge") or {}), **chosen}}


def _checked(config: Any) -> Config:
    sections = [*_SECTIONS, *(evaluator.section for evaluator in EVALUATORS.values())]
    if not isinstance(config, dict):
        raise InputError(f"should hold sections: {', '.join(sections)}")
    for key, section in config.items():
        if key not in sections:
            raise InputError(f"{key}: is not known; the sections are {', '.join(sections)}")
        if not isinstance(section, dict | None):
            raise InputError(f"{key}: should be a section with settings under it")
    for name, model in _SECTIONS.items():
        if name in config:
            validated(model, config[name] or {}, name)
    for evaluator in EVALUATORS.values():
        settings_for(evaluator, config)
    return config
