"""The limits that the configuration sets under `eval.thresholds`."""

from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field

from evaluators.files import parse_number
from evaluators.report import Share


def _count_or_share(value: object) -> int | str:
    number = parse_number(str(value))
    if number is not None and number >= 0:
        if 0 < number < 1 or (number <= 1 and str(value).strip().endswith("%")):
            return f"{number * 100:.10g}%"
        if number.is_integer() and "%" not in str(value):
            return int(number)
    raise ValueError("should be a count such as 5, or a share of the requirements such as 5% or 0.05")


Limit = Annotated[int | str, BeforeValidator(_count_or_share)]


def allowed(limit: int | str, requirements: int) -> float:
    """Convert a limit, which may be a percentage, to a number of requirements."""
    return limit if isinstance(limit, int) else round(float(limit[:-1]) * requirements / 100, 9)


class _Section(BaseModel, extra="forbid", frozen=True):
    pass


class Coverage(_Section, frozen=True):
    min_ratio: Share = 0.60
    warning_ratio: Share = 0.80


class Testability(_Section, frozen=True):
    max_issues: Limit = 5


class Grounding(_Section, frozen=True):
    max_issues: Limit = 3


class Deduplication(_Section, frozen=True):
    min_ratio: Share = 0.70
    similarity: Annotated[float, Field(gt=0, le=1)] = 0.75


class Tiers(_Section, frozen=True):
    iter1_min: Share = 0.70
    iter2_min: Share = 0.75
    iter3_min: Share = 0.80
    iter1_safe: Share = 0.80
    later_safe: Share = 0.85

    def minimum(self, iteration: int) -> float:
        return {1: self.iter1_min, 2: self.iter2_min}.get(iteration, self.iter3_min)


class Hallucination(_Section, frozen=True):
    max_flags: Limit = 5
    confidence_tiers: Tiers = Tiers()


class Thresholds(_Section, frozen=True):
    coverage: Coverage = Coverage()
    testability: Testability = Testability()
    grounding: Grounding = Grounding()
    deduplication: Deduplication = Deduplication()
    hallucination: Hallucination = Hallucination()


def _as_list(value: object) -> object:
    given = value if isinstance(value, list) else [] if value is None else [value]
    return [str(part) if isinstance(part, int | float) else part for part in given]


class Scope(_Section, frozen=True):
    """What coverage is measured on. Empty means what a register itself names, and `all` the whole law."""

    articles: Annotated[list[str], BeforeValidator(_as_list)] = []
    addressees: Annotated[list[str], BeforeValidator(_as_list)] = []


class Settings(_Section, frozen=True):
    thresholds: Thresholds = Thresholds()
    scope: Scope = Scope()
    queue_unchecked: bool = False
    """Also queue the requirements that were not checked, after the flagged ones."""
