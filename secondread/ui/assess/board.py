"""What the Assess page shows of an assessment, part by part, so that only what changed is drawn again."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from evaluators.norms.case import Case
from evaluators.norms.logic.questionnaire import open_questions
from evaluators.norms.logic.reading import Reading
from evaluators.norms.logic.tree import Question
from secondread.norms import Assessment
from secondread.norms.assessment import progress, standing_answers
from secondread.store.norms.answers import PersonAnswer
from secondread.ui.assess.rendering import grouped, render


@dataclass(frozen=True)
class Focus:
    """What the user chose to look at. Without a question, the most decisive one is put to them."""

    norm: str | None = None
    question: str | None = None


def board(assessment: Assessment, focus: Focus, asking: bool, me: str) -> dict[str, str]:
    """Render each part of the board as HTML, by its name. `asking` means that a model is at work."""
    readings = assessment.readings()
    sheet, groups = readings[0].sheet, grouped(readings)
    chosen = next((r for r in readings if r.tree.norm.id == focus.norm), None)
    # What a person has declared unknown stays open, but isn't put to them again.
    to_ask = [entry for entry in open_questions(readings) if entry.question.key not in sheet.rulings]
    preferred = [entry for entry in to_ask if chosen and entry.question.key in chosen.open] or to_ask
    question = assessment.questions.get(focus.question or "")
    if question is None and preferred and not asking:
        question = preferred[0].question
    sharing = [r for group in groups for r in group.readings if question and question.key in r.tree.places]
    hanging = [r for r in sharing if question and question.key in r.open]
    shown = chosen or next(iter(hanging or sharing), groups[0].readings[0])
    answered, total = progress(readings, asking)
    shared = {
        "assessment": assessment,
        "sheet": sheet,
        "asking": asking,
        "shown": shown,
        "question": question,
    }
    unsure = _unsure(shown, assessment.settings.low_confidence)
    unfolded = _paths_to(shown, [*unsure, question.key] if question else unsure)
    standing = standing_answers(assessment.history)
    on_the_page = [given for given in standing.values() if given.item_key is None]
    return {
        "progress": render(
            "progress.html",
            answered=answered,
            total=total,
            last=max(on_the_page, key=_when, default=None),
            **shared,
        ),
        "results": render(
            "results.html",
            groups=groups,
            settling={r.tree.norm.id: open_questions([r]) for r in readings if r.value is None},
            **shared,
        ),
        "question": render(
            "question.html",
            chosen=question is not None and question.key == focus.question,
            more=bool(to_ask),
            undetermined=sum(reading.value is None for reading in readings),
            effects=_effects(sharing, question.key) if question else [],
            facts=_facts(assessment, question) if question else [],
            standing=question and standing.get(question.key),
            awaited=_awaited(readings),
            **shared,
        ),
        "answers": render(
            "answers.html",
            given=sorted((standing[key] for key in assessment.questions if key in standing), key=_when),
            me=me,
            **shared,
        ),
        "tree": render("tree.html", outline=_outline(shown), unsure=unsure, unfolded=unfolded, **shared),
    }


def _when(given: PersonAnswer) -> datetime:
    return given.created_at


def _awaited(readings: list[Reading]) -> list[Question]:
    """List the questions that count and are with the model now."""
    asking = readings[0].sheet.asking
    return list({q.key: q for reading in readings for q in reading.unasked if q.key in asking}.values())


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
