"""The configuration file: a section for each evaluator, and those of the application."""

import copy
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel

from evaluators.errors import InputError, validated, within
from evaluators.files import File, parse_number
from evaluators.judges.settings import JudgeSettings
from evaluators.registry import EVALUATORS, known_sections, rules_of, settings_for
from secondread.intake.column_names import ColumnNames
from secondread.monitoring.settings import AlertSettings
from secondread.review.policy import Policy
from secondread.server.signin import SignIn

Config = dict[str, Any]

MAX_CHARACTERS = 100_000

_SECTIONS: dict[str, type[BaseModel]] = {
    "judge": JudgeSettings,
    "review": Policy,
    "auth": SignIn,
    "alerts": AlertSettings,
    "columns": ColumnNames,
}


def load_config(path: str | Path | None = None) -> Config:
    """Read and check the file given, or else the one that SECONDREAD_CONFIG names."""
    path = path or os.environ.get("SECONDREAD_CONFIG")
    if not path:
        return {}
    try:
        return _checked(_parsed(File.at(Path(path)).text) or {})
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def policy_of(config: Mapping[str, Any]) -> Policy | None:
    return validated(Policy, config["review"], "review") if config.get("review") else None


def with_judge(
    config: Mapping[str, Any], name: str | None, model: str | None = None, **server: str | None
) -> Config:
    """Return the configuration with the user's choice of judge and server in place of the file's."""
    chosen = {key: value for key, value in {"name": name, "model": model}.items() if value}
    chosen |= {key: value for key, value in server.items() if value is not None}
    return {**copy.deepcopy(dict(config)), "judge": {**(config.get("judge") or {}), **chosen}}


class _Loader(yaml.SafeLoader):
    """A YAML loader that reads decimal commas, and refuses a repeated key instead of keeping the last."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise InputError(f"line {key.start_mark.line + 1}: {key.value} is given twice")
                seen.add(key.value)
        return super().construct_mapping(node, deep)

    def construct_decimal(self, node: yaml.ScalarNode) -> float | str:
        number = parse_number(node.value)
        return str(node.value) if number is None else number


_Loader.add_implicit_resolver("!decimal", re.compile(r"\d+,\d+$"), list("0123456789"))
_Loader.add_constructor("!decimal", _Loader.construct_decimal)


def _parsed(text: str) -> Any:
    within(len(text), MAX_CHARACTERS, "characters")
    try:
        # Settings copied from a web page or an e-mail come with no-break spaces.
        return yaml.load(text.replace("\xa0", " "), _Loader)
    except yaml.MarkedYAMLError as error:
        problem = "indent with spaces, not tabs" if "'\\t'" in str(error.problem) else error.problem
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        raise InputError(f"is not valid YAML: {line}{problem}") from None
    except InputError:
        raise
    except RecursionError:
        raise InputError("is nested too deeply") from None
    except Exception as error:  # An impossible date or a wrong tag fails in the value's own constructor.
        raise InputError(f"is not valid YAML: {' '.join(str(error).split())}") from None


def _checked(config: Any) -> Config:
    sections = known_sections()
    if not isinstance(config, dict):
        raise InputError(f"should hold sections: {', '.join(sections)}")
    for key, section in config.items():
        if key not in sections:
            raise InputError(f"{key}: is not known; the sections are {', '.join(sections)}")
        if not isinstance(section, dict | None) and key != "rubrics":
            raise InputError(f"{key}: should be a section with settings under it")
    for name, model in _SECTIONS.items():
        if name in config:
            validated(model, config[name] or {}, name)
    for evaluator in EVALUATORS.values():
        settings_for(evaluator, config)
    rules_of(config)
    return config
