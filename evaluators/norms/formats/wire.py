"""Models of norms and shared primitives as their files hold them."""

import re
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field, StrictBool, model_validator

Operator = Literal["allOf", "anyOf", "not", "xor"]
NormType = Literal["prohibition", "duty", "permission"]
Name = Annotated[str, Field(min_length=1, max_length=200)]

_OPERATORS = {"allof": "allOf", "anyof": "anyOf"}


def _any_case(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    word = value.strip().lower()
    return _OPERATORS.get(word.replace("_", ""), word)


def _day(value: Any) -> Any:
    # Pydantic would take a number, such as a bare year, for seconds since 1970.
    if isinstance(value, date) or re.fullmatch(r"\d{4}-\d\d-\d\d", str(value).strip()):
        return str(value).strip()
    raise ValueError("must be a day, written as YYYY-MM-DD")


AnyCase = BeforeValidator(_any_case)
Day = Annotated[date, BeforeValidator(_day)]


class Wire(BaseModel, coerce_numbers_to_str=True, str_strip_whitespace=True):
    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, data: Any) -> Any:
        return (
            {key: value for key, value in data.items() if value is not None} if type(data) is dict else data
        )


class Reference(Wire):
    """A place in the law. Article 0 stands for what is in no article, and its quote then names the place."""

    article: str = ""
    annex: str = ""
    paragraph: str = ""
    point: str = ""
    quote: str = ""

    @property
    def division(self) -> tuple[str, str] | None:
        if self.annex:
            return "Annex", self.annex
        return ("Article", self.article) if self.article not in ("", "0") else None

    @property
    def path(self) -> tuple[str, ...]:
        """Return the steps below the article or annex: paragraph 1, point "(c)(ii)" gives 1, c, ii."""
        return tuple(re.findall(r"\d+[a-z]?\b|[a-z]+", f"{self.paragraph} {self.point}".lower()))

    def __str__(self) -> str:
        if self.division is None:
            return self.quote[:60]
        steps = [f"({step})" for step in self.path]
        if self.annex and steps:
            steps[0] = f", point {self.path[0]}"
        return " ".join(self.division) + "".join(steps)


class ContextItem(Wire):
    label: str = ""
    kind: str = ""
    text: str = ""
    sources: list[Reference] = []


class Context(Wire):
    items: list[ContextItem] = []


class Prompt(Wire):
    prompt: str = ""
    help: str = ""


class Dispute(Wire):
    """Another reading of the law, on which a node of the same file stands in for the disputed one."""

    instead: Name
    text: Annotated[str, Field(min_length=1)]


class Node(Wire):
    id: Name
    label: str = ""
    kind: Annotated[Literal["composite", "primitive"], AnyCase]
    operator: Annotated[Operator | None, AnyCase] = None
    children: list[str] = []
    question: Prompt = Prompt()
    context: Context = Context()
    sources: list[Reference] = []
    ref: str = ""
    applies_from: Day | None = None
    """A norm that applies by way of this node binds no earlier than this."""
    spared_until: str = ""
    """On a question: the event that a yes stands for, and that would end a period of grace."""
    disputed: Dispute | None = None
    former_keys: list[str] = []
    """The keys that the question had before it was reworded with no change of meaning."""


class Logic(Wire):
    root: Name
    nodes: list[Node]
    retired: list[str] = []
    """The ids of former questions. An answer to one is accepted, and not used."""


class Consequence(Wire):
    verbatim: str = ""
    summary: str = ""
    """A few words that follow "must" or "may" in a conclusion."""
    notes: str = ""
    context: Context = Context()


class SideInfo(Wire):
    effective_from: str = ""
    date_doubt: str = ""
    """Why the date is uncertain, if it is."""

    @property
    def first_day(self) -> date | None:
        try:
            return date.fromisoformat(self.effective_from)
        except ValueError:
            return None


class Facts(Wire):
    summary: str = ""


class Vector(Wire):
    """A test case. Its answers go by a node of the norm, or by `<shared id>#<node id>`."""

    name: str = ""
    facts: Facts = Facts()
    answers: dict[str, StrictBool] = {}
    expected_applies: StrictBool | None = None
    expected_from: Day | None = None


class Norm(Wire):
    id: Name
    title: str = ""
    type: Annotated[NormType, AnyCase] = "duty"
    article_refs: list[Reference] = []
    legal_consequence: Consequence = Consequence()
    side_info: SideInfo = SideInfo()
    requirements: Logic
    test_vectors: list[Vector] = []


class Shared(Wire):
    id: Name
    title: str = ""
    article_refs: list[Reference] = []
    logic: Logic


def cited(references: list[Reference]) -> str:
    """Format references as one citation, such as "Article 26(1), (5); Annex III, point 4"."""
    by_article: dict[str, list[str]] = {}
    for reference in references:
        name = str(reference)
        article = f"Article {reference.article}" if reference.path and name.startswith("Article") else name
        by_article.setdefault(article, []).append(name.removeprefix(article))
    return "; ".join(
        article + ("" if "" in parts else ", ".join(dict.fromkeys(parts)))
        for article, parts in by_article.items()
        if article
    )
