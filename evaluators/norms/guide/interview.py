"""The interview: which screen comes next, and what a reply to it answers."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from typing import Literal

from evaluators.errors import InputError
from evaluators.norms.formats.about import ScreenData
from evaluators.norms.guide.model import Guide
from evaluators.norms.logic.circuit import Answers
from evaluators.norms.logic.reading import Value
from evaluators.norms.logic.timing import Worlds
from evaluators.norms.logic.tree import Question

Kind = Literal["pick", "checklist", "date", "question"]


@dataclass(frozen=True)
class Choice:
    id: str
    label: str
    help: str
    answers: dict[str, bool]
    """What choosing it answers, by question key."""
    articles: str = ""
    before: date | None = None
    """On a date screen: any earlier day chooses it."""


@dataclass(frozen=True)
class Screen:
    """Its methods turn a reply into answers by question key, to be added to those given so far."""

    id: str
    kind: Kind
    title: str
    help: str
    choices: tuple[Choice, ...]
    """All must be shown, except on a date screen."""
    questions: tuple[Question, ...]
    """The unanswered questions that it asks."""
    following: tuple[str, ...]
    """The ids of the screens that may follow it."""

    @property
    def left(self) -> int:
        """Count the screens that may follow. The number never rises as answers are added."""
        return len(self.following)

    def picked(self, id: str) -> dict[str, Value]:
        self._require(("pick", "question"), [id])
        return dict(next(choice.answers for choice in self.choices if choice.id == id))

    def ticked(self, ids: Collection[str], unsure: Collection[str] = ()) -> dict[str, Value]:
        """Answer a checklist. A box that is neither ticked nor marked as unsure is a no."""
        self._require(("checklist",), [*ids, *unsure])
        return {key: None if c.id in unsure else c.id in ids for c in self.choices for key in c.answers}

    def dated(self, day: date) -> dict[str, Value]:
        self._require(("date",), [])
        return {key: day < c.before for c in self.choices if c.before for key in c.answers}

    def not_known(self) -> dict[str, Value]:
        return dict.fromkeys(question.key for question in self.questions)

    def _require(self, kinds: tuple[Kind, ...], ids: list[str]) -> None:
        if self.kind not in kinds:
            raise InputError(f"The screen {self.id} is a {self.kind}, and takes no reply of that kind.")
        if strangers := set(ids) - {choice.id for choice in self.choices}:
            raise InputError(f"{min(strangers)} is not a choice on the screen {self.id}.")


def next_screen(guide: Guide, answers: Answers) -> Screen | None:
    """Return the first screen with a question that can still change the conclusion, or None at the end.

    The pack's screens come first, in their order. A question that none of them shows is then asked alone.
    """
    worlds = Worlds(guide.circuit, answers)
    needed = {q.name: q for key, q in worlds.unknown(guide.goals(worlds)).items() if key not in answers}
    screens = [screen for screen in guide.data.screens if not needed.keys().isdisjoint(screen.questions)]
    shown = {name for screen in screens for name in screen.questions}
    alone = [question for name, question in needed.items() if name not in shown]
    rest = (*(screen.id for screen in screens), *(question.name for question in alone))[1:]
    if screens:
        return _screen(guide, screens[0], needed, rest)
    if not alone:
        return None
    question = alone[0]
    yes, no = ({question.key: answer} for answer in (True, False))
    choices = Choice("yes", "Yes", "", yes, question.articles), Choice("no", "No", "", no, question.articles)
    return Screen(question.name, "question", question.prompt, question.help, choices, (question,), rest)


def _screen(guide: Guide, screen: ScreenData, needed: dict[str, Question], rest: tuple[str, ...]) -> Screen:
    choices = []
    for number, choice in enumerate(screen.choices, 1):
        if screen.kind == "pick":
            answers = {guide.questions[name].key: answer for name, answer in choice.answers.items()}
            choices.append(Choice(str(number), choice.label, choice.help, answers))
        elif screen.kind == "date" or choice.question in needed:
            q = guide.questions[choice.question]
            label, help = choice.label or q.prompt, choice.help or q.help
            choices.append(Choice(q.name, label, help, {q.key: True}, q.articles, choice.before))
    questions = tuple(needed[name] for name in screen.questions if name in needed)
    return Screen(screen.id, screen.kind, screen.title, screen.help, tuple(choices), questions, rest)
