"""What the Assess page shows of an assessment, part by part, so that only what changed is drawn again."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from evaluators.norms.case import Case
from evaluators.norms.logic.questionnaire import open_questions
from evaluators.norms.logic.reading import Reading
from evaluators.norms.logic.tree import Question
from secondread.norms import Assessment
from secondread.norms.assessment import progress, progress_of_people, standing_answers, unasked
from secondread.norms.conclusion import conclusion_of, notices_of
from secondread.norms.groups import grouped
from secondread.store.norms.answers import PersonAnswer
from secondread.ui.assess.rendering import render
from secondread.ui.assess.screens import Interview


@dataclass(frozen=True)
class Focus:
    """What the user chose to look at. Without a question or a screen, the next open one is put to them."""

    norm: str | None = None
    question: str | None = None
    screen: str | None = None


def board(assessment: Assessment, focus: Focus, asking: bool, me: str) -> dict[str, str]:
    """Render each part of the board as HTML, by its name. `asking` means that a model is at work."""
    readings, conclusion = assessment.readings(), assessment.conclusion
    sheet, groups = readings[0].sheet, grouped(readings, conclusion)
    interview = Interview(assessment, focus.screen)
    chosen = next((r for r in readings if r.tree.norm.id == focus.norm), None)
    question = assessment.questions.get(focus.question or "")
    if question is None and not (asking or interview.opened):
        question = _next_question(assessment, readings, chosen, interview)
    screen = None if question else interview.opened or (None if asking else interview.open)
    sharing = [r for group in groups for r in group.readings if question and question.key in r.tree.places]
    hanging = [r for r in sharing if question and question.key in r.open]
    shown = chosen or next(iter(hanging or sharing), groups[0].readings[0])
    with_tree = asking or chosen or sharing or not assessment.guided
    answered, total = progress(readings, asking) if asking else progress_of_people(assessment, readings)
    shared = {
        "assessment": assessment,
        "sheet": sheet,
        "asking": asking,
        "shown": shown if with_tree else None,
        "question": question,
        "interview": interview,
        "timings": {norm.id: norm.timing for norm in conclusion.norms},
    }
    unsure = _unsure(shown, assessment.settings.low_confidence)
    unfolded = _paths_to(shown, [*unsure, question.key] if question else unsure)
    standing = standing_answers(assessment.history)
    on_the_page = [given for given in standing.values() if given.item_key is None]
    interviewing = assessment.guided and interview.open is not None and not asking
    hung = [] if asking or interviewing else [r for r in readings if r.value is None]
    return {
        "progress": render(
            "progress.html",
            answered=answered,
            total=total,
            last=max(on_the_page, key=_when, default=None),
            **shared,
        ),
        "conclusion": render(
            "conclusion.html",
            paragraphs=conclusion_of(assessment),
            prohibited=bool(conclusion.prohibited),
            unfinished=asking or interview.open is not None,
        ),
        "results": render(
            "results.html",
            groups=groups,
            interviewing=interviewing,
            settling={r.tree.norm.id: open_questions([r]) for r in hung},
            notices=notices_of(assessment),
            **shared,
        ),
        "question": interview.card(screen)
        if screen
        else render(
            "question.html",
            chosen=question is not None and question.key == focus.question,
            unknown=len(conclusion.unknown),
            undetermined=sum(reading.value is None for reading in readings),
            effects=_effects(sharing, question.key) if question else [],
            facts=_facts(assessment, question) if question else [],
            standing=question and standing.get(question.key),
            awaited=_awaited(readings),
            **shared,
        ),
        "answers": render(
            "passed.html" if assessment.guided else "answers.html",
            given=sorted((standing[key] for key in assessment.questions if key in standing), key=_when),
            me=me,
            **shared,
        ),
        "tree": render("tree.html", outline=_outline(shown), unsure=unsure, unfolded=unfolded, **shared)
        if with_tree
        else "",
    }


def _next_question(
    assessment: Assessment, readings: list[Reading], chosen: Reading | None, interview: Interview
) -> Question | None:
    """Return the single question to put next, if the next thing to ask is not a whole screen."""
    if not assessment.guided:
        # What a person has declared unknown stays open, but isn't put to them again.
        to_ask = [
            e.question for e in open_questions(readings) if e.question.key not in readings[0].sheet.rulings
        ]
        if preferred := [question for question in to_ask if chosen and question.key in chosen.open] or to_ask:
            return preferred[0]
    return interview.open.questions[0] if interview.open and interview.open.kind == "question" else None


def _when(given: PersonAnswer) -> datetime:
    return given.created_at


def _awaited(readings: list[Reading]) -> list[Question]:
    """List the questions that count and are with the model now."""
    asking = readings[0].sheet.asking
    return [question for key, question in unasked(readings).items() if key in asking] if asking else []


def _unsure(reading: Reading, below: float) -> set[str]:
    answers = {key: reading.sheet.standing(key) for key in reading.tree.places}
    return {
        key for key, answer in answers.items() if answer and answer.given and (answer.confidence or 0) < below
    }


def _paths_to(reading: Reading, keys: Iterable[str]) -> set[str]:
    """Return the nodes above the first place where each of these questions counts."""
    tree = reading.tree
    counting = ([id for id in tree.places.get(key, ()) if id in reading.counted] for key in keys)
    return {node.id for ids in counting if ids for node in tree.ancestors(ids[0])}


def _effects(readings: list[Reading], key: str) -> list[tuple[bool, list[Reading]]]:
    """List, for yes and for no, the norms whose outcome that answer would change."""
    changes = {
        answer: [r for r in readings if r.value_if(key, answer) != r.value] for answer in (True, False)
    }
    return [(answer, changed) for answer, changed in changes.items() if changed]


def _facts(assessment: Assessment, question: Question) -> list[tuple[str, str]]:
    """Return the words of the case to show with a question, each as cited, invented or suggested."""
    case: Case = assessment.case
    opinion = assessment.sheet.given(question.key)
    if opinion and opinion.citations:
        return [(quote, "cited" if case.locate(quote) else "invented") for quote in opinion.citations]
    return [(case.words_at(span), "suggested") for span in case.sentences_on(question.for_judge)]


@dataclass(frozen=True)
class _Branch:
    id: str
    label: str
    children: list["_Branch"]


def _outline(reading: Reading) -> _Branch:
    """Build the tree to draw. A ref and its shared root are one line, and a node unfolds only once."""
    nodes, seen = reading.tree.nodes, set()

    def branch(id: str) -> _Branch:
        label = nodes[id].label
        while len(nodes[id].children) == 1 and nodes[id].operator != "not":
            [id] = nodes[id].children
        children = () if id in seen else nodes[id].children
        seen.add(id)
        return _Branch(id, label, [branch(child) for child in children])

    return branch(reading.tree.root)
