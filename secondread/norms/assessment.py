"""An assessment as it stands: its norms, and what has been answered by whom."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache
from weakref import WeakValueDictionary

from evaluators.judges import Failure
from evaluators.judges.counsel import Opinion
from evaluators.norms.case import Case
from evaluators.norms.formats.reader import NormPart, Request, read, read_like
from evaluators.norms.guide import Conclusion, Guide, conclude
from evaluators.norms.items import ANSWERS
from evaluators.norms.logic.answer_sheet import Ruling, Sheet
from evaluators.norms.logic.reading import Reading
from evaluators.norms.logic.timing import further_questions
from evaluators.norms.logic.tree import Question, Tree, questions_of
from evaluators.norms.settings import Settings
from evaluators.report import digest
from secondread.store.database import Database
from secondread.store.norms.answers import ModelAnswer, PersonAnswer, model_answers, person_answers
from secondread.store.norms.assessments import AssessmentRecord, Member, load_record, members_of
from secondread.store.reports.originals import load_input

_by_norm: WeakValueDictionary[str, Request] = WeakValueDictionary()
"""A request in memory for each norm, by the hash of its `NormPart`."""


@dataclass
class Assessment:
    record: AssessmentRecord
    members: list[Member]
    requests: list[Request]
    sheet: Sheet
    history: list[PersonAnswer]

    @property
    def id(self) -> str:
        return self.record.id

    @property
    def case(self) -> Case:
        return self.requests[0].case

    @property
    def trees(self) -> list[Tree]:
        return [request.tree for request in self.requests]

    @property
    def settings(self) -> Settings:
        return Settings.model_validate(self.record.settings["norms"])

    @property
    def judge(self) -> str:
        return str(self.record.settings["judge"]["name"])

    @property
    def model(self) -> str | None:
        """Return the model's name, or None when people answer everything."""
        name: str | None = self.record.settings["judge"].get("model")
        return name

    @property
    def notices(self) -> list[str]:
        return list(dict.fromkeys(request.notice for request in self.requests if request.notice))

    @property
    def as_of(self) -> date:
        """Return the day that was chosen, or else the day on which it began."""
        return self.requests[0].as_of or self.record.created_at.astimezone().date()

    @cached_property
    def guide(self) -> Guide:
        return Guide(self.requests[0].about, self.trees)

    @property
    def guided(self) -> bool:
        """Say whether it is asked in the screens of its pack, and not question by question."""
        return bool(self.guide.data.screens)

    @property
    def conclusion(self) -> Conclusion:
        return conclude(self.guide, self.sheet.decisions(), self.as_of)

    @cached_property
    def questions(self) -> dict[str, Question]:
        """Return the norms' questions and those that only the conclusion needs, by key."""
        return questions_of(self.trees) | {
            question.key: question for question in self.guide.questions.values()
        }

    def readings(self) -> list[Reading]:
        """Work out every norm from one snapshot of the answers, whatever arrives meanwhile."""
        sheet = self.sheet.copy()
        return [Reading(tree, sheet) for tree in self.trees]

    def rows_for(self, opinions: dict[str, Opinion]) -> list[ModelAnswer]:
        """Turn the model's answers into rows to store, one for each node that asks the question."""
        return [
            ModelAnswer(norm_id=tree.norm.id, node_id=node, question=key, **dict(opinion))
            for key, opinion in opinions.items()
            if opinion.given
            for tree in self.trees
            for node in tree.places.get(key, ())
        ]


def load_assessment(db: Database, id: str) -> Assessment:
    record, members, history = load_record(db, id), members_of(db, id), person_answers(db, id)
    sheet = Sheet(
        rulings_after(history),
        {row.question: Opinion(**row.model_dump()) for row in model_answers(db, id)},
        {key: Failure(reason) for key, reason in record.failures.items()},
    )
    return Assessment(record, members, [stored_request(db, m.input_hash) for m in members], sheet, history)


@lru_cache(maxsize=512)
def stored_request(db: Database, input_hash: str) -> Request:
    """Read a stored input. Assessments under the same norm share its tree, which is slow to build."""
    data = load_input(db, input_hash)
    norm = digest([data.get(name) for name in NormPart.model_fields])
    known = _by_norm.get(norm)
    request = _by_norm[norm] = read_like(known, data) if known else read(data)
    return request


def answers_in_force(history: Sequence[PersonAnswer]) -> dict[str, list[PersonAnswer]]:
    """List each question's answers that were not taken back, oldest first. A withdrawal takes back one."""
    stacks: dict[str, list[PersonAnswer]] = {}
    for given in history:
        stack = stacks.setdefault(given.question, [])
        if given.item_key is not None:
            stack[:] = [earlier for earlier in stack if earlier.item_key != given.item_key]
        elif given.answer == "withdrawn" and stack and stack[-1].item_key is None:
            stack.pop()
        if given.answer != "withdrawn":
            stack.append(given)
    return stacks


def standing_answers(history: Sequence[PersonAnswer]) -> dict[str, PersonAnswer]:
    return {key: stack[-1] for key, stack in answers_in_force(history).items() if stack}


def rulings_after(history: Sequence[PersonAnswer]) -> dict[str, Ruling]:
    return {
        key: Ruling(decision=ANSWERS[given.answer], person=given.person, note=given.note, at=given.created_at)
        for key, given in standing_answers(history).items()
    }


def unasked(readings: Sequence[Reading]) -> dict[str, Question]:
    """Return what a model has yet to answer: for an outcome, a date or a disputed reading."""
    return {q.key: q for reading in readings for q in (*reading.unasked, *further_questions(reading))}


def progress(readings: Sequence[Reading], asking: bool) -> tuple[int, int]:
    """Count the questions answered, and those plus the ones still needed. A shared one counts once.

    A model is still to be asked all that counts; a person only what can change an outcome.
    """
    sheet = readings[0].sheet
    answered = {key for reading in readings for key in reading.tree.places if sheet.answered(key)}
    needed = {key for reading in readings for key in reading.open}
    if asking:
        needed |= sheet.asking | {question.key for reading in readings for question in reading.unasked}
    return len(answered), len(answered | needed)


def progress_of_people(assessment: Assessment, readings: Sequence[Reading]) -> tuple[int, int]:
    """Count as `progress` does, with the questions that only the conclusion or a date still needs."""
    answered, total = progress(readings, asking=False)
    sheet, counted = readings[0].sheet, {key for reading in readings for key in reading.open}
    further = [q for q in assessment.conclusion.unknown if q.key not in counted and not sheet.answered(q.key)]
    return answered, total + len(further)
