"""The `checks`, `glossary` and `rubrics` sections of the configuration."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, field_validator, model_validator

from evaluators.errors import validated
from evaluators.report import Severity
from evaluators.severities import Setting
from evaluators.text.words import shortened

SECTIONS = ("checks", "glossary", "rubrics")
RUBRIC = "rubric:"
"""A rubric's check is this and its title, so that a stored finding keeps its name when the rules change."""
NOT_CHECKED = "rubric_not_checked"
FIRM_CHECKS = {NOT_CHECKED: "Firm's question not answered"}
MOST_TERMS, MOST_RUBRICS = 500, 20
_LONGEST_TITLE = 80


def is_the_firms(check: str) -> bool:
    """Tell the checks that come from rubrics from an evaluator's own."""
    return check.startswith(RUBRIC) or check in FIRM_CHECKS


def _setting(value: object) -> object:
    """YAML reads a bare `off` as false, and `on` as true."""
    word = ("on" if value else "off") if isinstance(value, bool) else str(value).strip().lower()
    if word not in (*get_args(Setting), "on"):
        given = "nothing" if value is None else f"“{shortened(str(value), 40)}”"
        raise ValueError(f"should be off, on, low, medium, high or critical, not {given}")
    return word


def _text(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("should be text. YAML reads words such as no and on as false or true, so quote it")
    return " ".join(str(value).split()) if isinstance(value, str | int | float) else value


def _worded(text: str) -> str:
    if not any(map(str.isalnum, text)):
        raise ValueError("should hold a word")
    return text


def _yes_or_no(value: object) -> object:
    return ("yes" if value else "no") if isinstance(value, bool) else _lowered(value)


def _lowered(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


Text = Annotated[str, BeforeValidator(_text), AfterValidator(_worded)]
CheckSetting = Annotated[Setting | Literal["on"], BeforeValidator(_setting)]


class Rubric(BaseModel, extra="forbid", frozen=True):
    title: Annotated[Text, Field(max_length=_LONGEST_TITLE)]
    question: Annotated[Text, Field(max_length=1000)]
    about: Annotated[Literal["item", "output"], BeforeValidator(_lowered)] = "item"
    expect: Annotated[Literal["yes", "no"], BeforeValidator(_yes_or_no)] = "yes"
    """The answer that is fine."""
    severity: Annotated[Severity, BeforeValidator(_lowered)] = "medium"
    kinds: Annotated[list[str], BeforeValidator(lambda v: [v] if isinstance(v, str) else v or [])] = []
    """Empty for every kind."""

    @model_validator(mode="before")
    @classmethod
    def _titled(cls, given: Any) -> Any:
        given = {"question": given} if isinstance(given, str) else given
        if isinstance(given, Mapping) and not given.get("title") and isinstance(given.get("question"), str):
            return {**given, "title": shortened(given["question"], _LONGEST_TITLE - 2)}
        return given

    @property
    def check(self) -> str:
        return RUBRIC + self.title

    def is_for(self, kind: str) -> bool:
        return not self.kinds or kind in self.kinds


class Rules(BaseModel, frozen=True):
    checks: dict[str, CheckSetting] = {}
    """By a check's name, or by a kind, a full stop and the name."""
    glossary: dict[Annotated[Text, Field(max_length=80)], Annotated[Text, Field(max_length=200)]] = Field(
        {}, max_length=MOST_TERMS
    )
    rubrics: list[Rubric] = Field([], max_length=MOST_RUBRICS)

    @field_validator("checks", mode="before")
    @classmethod
    def _flattened(cls, checks: Any) -> Any:
        if not isinstance(checks, Mapping):
            raise ValueError("should give each check its setting, as in “chunk_uncovered: off”")
        flat: dict[Any, Any] = {}
        for name, value in checks.items():
            inner = value if isinstance(value, Mapping) else None
            flat |= {name: value} if inner is None else {f"{name}.{k}": v for k, v in inner.items()}
        return flat

    @field_validator("rubrics", mode="before")
    @classmethod
    def _listed(cls, rubrics: Any) -> Any:
        """Read rubrics that stand under their titles."""
        if not isinstance(rubrics, Mapping):
            return rubrics
        return [
            {"title": title, **(one if isinstance(one, Mapping) else {"question": one})}
            for title, one in rubrics.items()
        ]

    @field_validator("rubrics")
    @classmethod
    def _distinct(cls, rubrics: list[Rubric]) -> list[Rubric]:
        for title, count in Counter(rubric.title for rubric in rubrics).items():
            if count > 1:
                raise ValueError(f"the title “{title}” is given twice")
        return rubrics

    @classmethod
    def of(cls, settings: Mapping[str, Any] | None) -> "Rules":
        """Read the rules of a configuration, or those that a report's settings record."""
        given = settings or {}
        return validated(cls, {name: given[name] for name in SECTIONS if given.get(name) is not None})

    @property
    def severities(self) -> dict[str, Setting]:
        return {check: setting for check, setting in self.checks.items() if setting != "on"}

    def as_settings(self) -> dict[str, Any]:
        """Return the sections that hold anything, in an order that doesn't depend on how they were given."""
        sections = {
            "checks": dict(sorted(self.checks.items())),
            "glossary": dict(sorted(self.glossary.items())),
            "rubrics": [rubric.model_dump() for rubric in sorted(self.rubrics, key=lambda one: one.title)],
        }
        return {name: section for name, section in sections.items() if section}
