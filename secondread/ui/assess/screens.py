"""The interview's part of the board: the screen to answer, the counter, and the screens that were passed."""

from dataclasses import dataclass

from evaluators.norms.guide import Screen
from evaluators.norms.items import WORDS
from evaluators.norms.logic.answer_sheet import Sheet
from secondread.norms import Assessment
from secondread.norms.interview import (
    DONT_KNOW,
    chosen_on,
    keys_of,
    note_on,
    open_screen,
    partly_answered,
    passed_screens,
    period_of,
    unsure_on,
)
from secondread.ui.assess.rendering import render


@dataclass(frozen=True)
class Passed:
    screen: Screen
    summary: list[str]
    people: list[str]
    by_model: bool

    @property
    def target(self) -> dict[str, str]:
        """Return the attributes of a button that opens it. A single question has a card of its own."""
        if self.screen.kind == "question":
            return {"data-question": self.screen.questions[0].key, "data-norm": ""}
        return {"data-screen": self.screen.id, "data-norm": ""}


class Interview:
    def __init__(self, assessment: Assessment, opened: str | None) -> None:
        self._sheet = assessment.sheet
        self.open = open_screen(assessment)
        self.passed = (
            [_passed(s, self._sheet) for s in passed_screens(assessment)] if assessment.guided else []
        )
        self.opened = next((one.screen for one in self.passed if one.screen.id == opened), None)
        """The passed screen that the user went back to."""

    @property
    def done(self) -> int:
        """Count the screens that people have answered, and that aren't asked again."""
        ahead = (self.open.id, *self.open.following) if self.open else ()
        return sum(bool(one.people) and one.screen.id not in ahead for one in self.passed)

    def before(self, screen: Screen) -> Passed | None:
        """Return the screen that Back leads to."""
        ids = [one.screen.id for one in self.passed]
        earlier = self.passed[: ids.index(screen.id)] if screen.id in ids else self.passed
        return next((one for one in reversed(earlier) if one.people or self.opened), None)

    def card(self, screen: Screen) -> str:
        sheet, again = self._sheet, screen is self.opened
        partly = not again and next((one for one in self.passed if one.screen.id == screen.id), None)
        return render(
            "screen.html",
            screen=screen,
            again=again,
            more=self.open is not None,
            chosen=chosen_on(screen, sheet) if again else [],
            unsure=unsure_on(screen, sheet) if again else [],
            note=note_on(screen, sheet) if again else "",
            period=period_of(screen, sheet) if again or partly else "",
            partly=partly,
            back=self.before(screen),
            sheet=sheet,
        )


def _passed(screen: Screen, sheet: Sheet) -> Passed:
    summary = [choice.label for choice in chosen_on(screen, sheet)]
    if screen.kind == "date":
        summary = [period_of(screen, sheet)]
    elif screen.kind == "checklist":
        unsure = unsure_on(screen, sheet)
        summary = [f"Yes: {label}" for label in summary]
        summary += [f"{DONT_KNOW}: {choice.label}" for choice in unsure]
        summary = [DONT_KNOW] if len(unsure) == len(screen.choices) else summary or ["None of these"]
    elif known := partly_answered(screen, sheet):
        summary = [f"{WORDS[sheet.decisions()[question.key]]}: {question.prompt}" for question in known]
    keys = keys_of(screen)
    people = list(dict.fromkeys(sheet.rulings[key].person for key in keys if key in sheet.rulings))
    by_model = any(key not in sheet.rulings and key in sheet.decisions() for key in keys)
    return Passed(screen, summary or [DONT_KNOW], people, by_model)
