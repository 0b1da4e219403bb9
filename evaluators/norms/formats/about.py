"""Models of a pack's pack.json: which text the pack follows, its interview and its conclusion."""

from collections.abc import Iterator
from typing import Literal, Self

from pydantic import Field, StrictBool, model_validator

from evaluators.norms.formats.wire import Day, Name, Reference, Wire


class Condition(Wire, extra="forbid", frozen=True):
    """All three lists must be satisfied. A name is a norm's or shared primitive's id, or `<id>#<node id>`."""

    allOf: tuple["Condition | str", ...] = ()
    anyOf: tuple["Condition | str", ...] = ()
    noneOf: tuple["Condition | str", ...] = ()


class ChoiceData(Wire):
    """A line of a screen. A pick has `answers`, a checklist `question`, a date `question` and `before`."""

    label: str = ""
    help: str = ""
    question: str = ""
    before: Day | None = None
    answers: dict[str, StrictBool] = Field({})


class ScreenData(Wire):
    id: Name
    kind: Literal["pick", "checklist", "date"]
    title: str
    help: str = ""
    choices: list[ChoiceData]

    @model_validator(mode="after")
    def _choices_fit_the_kind(self) -> Self:
        needs = {"pick": ["label", "answers"], "checklist": ["question"], "date": ["question", "before"]}
        if not all(getattr(choice, field) for choice in self.choices for field in needs[self.kind]):
            raise ValueError(f"each choice of a {self.kind} needs {' and '.join(needs[self.kind])}")
        if self.kind == "pick" and any(set(c.answers) != set(self.questions) for c in self.choices):
            raise ValueError("each choice of a pick must answer the same questions")
        return self

    @property
    def questions(self) -> list[str]:
        names = (name for c in self.choices for name in (c.answers if self.kind == "pick" else [c.question]))
        return list(dict.fromkeys(names))


class Ground(Wire):
    when: Condition | str
    sources: list[Reference]


class Statement(Wire):
    """What a conclusion says when a condition holds. The grounds that hold add their sources."""

    id: Name
    when: Condition | str = Condition()
    text: str
    sources: list[Reference] = Field([])
    grounds: list[Ground] = Field([])


class Fine(Wire):
    """A tier of fines. Of its ceilings, the first whose condition is known to hold is stated."""

    id: Name
    norms: list[str]
    amount: int | None = None
    percent: float | None = None
    ceilings: list[Statement]


class OwnQuestion(Wire):
    """A question that only the conclusion needs. Its name is `guide#<id>`."""

    id: Name
    label: str
    prompt: str
    help: str = ""


class GuideData(Wire):
    questions: list[OwnQuestion] = Field([])
    screens: list[ScreenData] = Field([])
    roles: list[Statement] = Field([])
    classes: list[Statement] = Field([])
    scope: list[Statement] = Field([])
    fines: list[Fine] = Field([])

    @property
    def statements(self) -> list[Statement]:
        return [*self.roles, *self.classes, *self.scope, *(c for fine in self.fines for c in fine.ceilings)]

    @property
    def references(self) -> Iterator[Reference]:
        for statement in self.statements:
            yield from statement.sources
            yield from (source for ground in statement.grounds for source in ground.sources)


class About(Wire):
    title: str = ""
    notice: str = ""
    follows: str = ""
    """The text of the law that the pack follows."""
    in_force_from: Day | None = None
    """The day since which that text has been in force."""
    guide: GuideData | None = None
