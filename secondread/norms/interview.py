"""An assessment's interview: the screens that have answers, and what a reply to a screen records."""

from collections import Counter
from dataclasses import replace
from typing import Annotated

from pydantic import BaseModel, Field

from evaluators.errors import InputError
from evaluators.norms.formats.wire import Day
from evaluators.norms.guide import Choice, Screen, next_screen
from evaluators.norms.items import NAMES
from evaluators.norms.logic.answer_sheet import Sheet
from evaluators.norms.logic.reading import Value
from evaluators.norms.logic.timing import spelled
from evaluators.norms.logic.tree import Question
from secondread.norms.assessment import Assessment
from secondread.review.people import Person
from secondread.store.norms.answers import NewAnswer

DONT_KNOW = "Don't know"


class Reply(BaseModel):
    screen: str
    again: bool = False
    """Whether it changes the answers of a screen that was passed."""
    shown: list[str]
    """The ids of the choices on the screen. A line that nobody saw must not become a no."""
    chosen: list[str] = []
    unsure: list[str] = []
    day: Day | None = None
    not_known: bool = False
    note: Annotated[str, Field(max_length=20_000)] = ""


def open_screen(assessment: Assessment) -> Screen | None:
    return next_screen(assessment.guide, assessment.sheet.decisions())


def passed_screens(assessment: Assessment) -> list[Screen]:
    """Go through the interview with the answers given, and list the screens and lines that have any.

    A line is left out if a change on an earlier screen has made it pointless.
    """
    decisions, passed = assessment.sheet.decisions(), []
    replayed: dict[str, Value] = {}
    while decisions.keys() - replayed.keys() and (screen := next_screen(assessment.guide, replayed)):
        replayed |= {key: decisions.get(key) for key in keys_of(screen)}
        if screen.kind == "checklist":
            lines = tuple(line for line in screen.choices if line.answers.keys() <= decisions.keys())
            questions = tuple(question for question in screen.questions if question.key in decisions)
            screen = replace(screen, choices=lines, questions=questions)
        if not decisions.keys().isdisjoint(keys_of(screen)):
            passed.append(screen)
    return passed


def keys_of(screen: Screen) -> list[str]:
    return list(dict.fromkeys(key for choice in screen.choices for key in choice.answers))


def chosen_on(screen: Screen, sheet: Sheet) -> list[Choice]:
    decisions = sheet.decisions()
    return [choice for choice in screen.choices if choice.answers.items() <= decisions.items()]


def partly_answered(screen: Screen, sheet: Sheet) -> list[Question]:
    """List a pick's questions that have a yes or a no, if those answers amount to none of its choices.

    That happens when they come from a model, or from an assessment under an earlier pack.
    """
    if screen.kind != "pick" or chosen_on(screen, sheet):
        return []
    decisions = sheet.decisions()
    return [question for question in screen.questions if decisions.get(question.key) is not None]


def unsure_on(screen: Screen, sheet: Sheet) -> list[Choice]:
    unknown = {key for key, decision in sheet.decisions().items() if decision is None}
    return [choice for choice in screen.choices if not unknown.isdisjoint(choice.answers)]


def note_on(screen: Screen, sheet: Sheet) -> str:
    """Return the reason that was given for a screen as a whole. On a date screen it is the day."""
    notes = Counter(sheet.rulings[key].note for key in keys_of(screen) if key in sheet.rulings)
    return max(notes, key=notes.__getitem__, default="")


def period_of(screen: Screen, sheet: Sheet) -> str:
    """Say between which of a date screen's days the answers put the day."""
    decisions = sheet.decisions()
    days = [(c.before, decisions.get(key)) for c in screen.choices if c.before for key in c.answers]
    first = max((day for day, earlier in days if earlier is False), default=None)
    last = min((day for day, earlier in days if earlier), default=None)
    ends = [first and f"on or after {spelled(first)}", last and f"before {spelled(last)}"]
    period = " and ".join(end for end in ends if end)
    return period[:1].upper() + period[1:] or DONT_KNOW


def answers_in(reply: Reply, assessment: Assessment, by: Person) -> list[NewAnswer]:
    """List the answers that a reply adds. A line that it leaves as it was stays its author's."""
    screen, sheet = _screen_of(reply, assessment), assessment.sheet
    decisions, note_before = sheet.decisions(), note_on(screen, sheet)
    note = reply.day.isoformat() if reply.day and not reply.not_known else reply.note.strip()
    reworded = {
        key
        for key, ruling in sheet.rulings.items()
        if reply.again and ruling.note == note_before and note != note_before
    }
    if reply.again and note and not note_before:
        reworded |= decisions.keys() - sheet.rulings.keys()  # A reason confirms the model's answers.
    return [
        NewAnswer(question=key, answer=NAMES[value], person=by.name, verified=by.verified, note=note)
        for key, value in _values(reply, screen).items()
        if key in reworded or (key, value) not in decisions.items()
    ]


def _screen_of(reply: Reply, assessment: Assessment) -> Screen:
    for screen in passed_screens(assessment) if reply.again else [open_screen(assessment)]:
        if screen and screen.id == reply.screen and [choice.id for choice in screen.choices] == reply.shown:
            return screen
    raise InputError("Other answers came in meanwhile, and changed that screen.")


def _values(reply: Reply, screen: Screen) -> dict[str, Value]:
    if reply.not_known:
        return dict.fromkeys(keys_of(screen)) if reply.again else screen.not_known()
    if screen.kind == "checklist":
        return screen.ticked(reply.chosen, reply.unsure)
    if screen.kind == "date":
        if reply.day is None:
            raise InputError("Give a day, or say that you don't know it.")
        return screen.dated(reply.day)
    if len(reply.chosen) != 1:
        raise InputError("Choose one line, or say that you don't know.")
    return screen.picked(reply.chosen[0])
