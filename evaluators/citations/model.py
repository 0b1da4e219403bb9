"""The model of a citations input, which every input format is read into."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field
from pydantic.alias_generators import to_camel

from evaluators.document import Document

Text = Annotated[str, BeforeValidator(lambda value: "" if value is None else value)]
Ids = Annotated[list[str], BeforeValidator(lambda value: [] if value is None else value)]
Count = Annotated[int, Field(gt=-(10**15), lt=10**15)]


class Wire(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True)


class Teaching(Wire):
    id: str = Field(alias="teachingId", min_length=1)
    text: str
    court_verbatim: Text = ""
    factual_trigger: Text = ""
    relevant_factual_context: Text = ""
    provisions: Ids = Field(default=[], alias="relatedCitedProvisionsId")
    decisions: Ids = Field(default=[], alias="relatedCitedDecisionsId")
    principle_type: Any = None
    legal_area: Any = None
    precedential_weight: Any = None


class Provision(Wire):
    id: str = Field(alias="internalProvisionId")
    provision_number: Text = ""
    provision_number_key: Text = ""
    parent_act_name: Text = ""


class CitedDecision(Wire):
    id: str = Field(alias="internalDecisionId")
    court_name: Text = ""
    date: Text = ""
    case_number: Text = ""
    ecli: Text = ""


class Validation(Wire):
    """The pipeline's own account of which links it found in the cited blocks."""

    provisions_validated: Count
    provisions_not_found_in_citations: list[str]
    decisions_validated: Count
    decisions_not_found_in_citations: list[str]


@dataclass(frozen=True)
class Citation:
    """A cited block and the quote from it. A field that the output lacks is empty."""

    block_id: str
    snippet: str


@dataclass(frozen=True)
class Entry:
    """The citation stage's output for one teaching."""

    teaching_id: str
    citations: list[Citation]
    validation: Validation | None
    lacks_validation: bool
    """True if the validation is incomplete, or is absent from a format that should have it."""


@dataclass(frozen=True)
class Totals:
    stated: dict[str, float]
    """The figures of `metadata`, by their own names."""
    missing_parts: list[str]


@dataclass(frozen=True)
class Extraction:
    document: Document
    teachings: list[Teaching]
    provisions: dict[str, Provision]
    decisions: dict[str, CitedDecision]
    entries: list[Entry]
    totals: Totals | None
    """None if the input format has no totals."""
