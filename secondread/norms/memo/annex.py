"""The memo's annex: the answers with their reasons and authors, what is open, and what settled each norm."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from evaluators.norms.guide import Paragraph, Ruled, Screen
from evaluators.norms.items import ANSWERS, WORDS
from evaluators.norms.logic.answer_sheet import Ruling
from evaluators.norms.logic.reading import Reading
from secondread import wording
from secondread.norms.assessment import Assessment
from secondread.norms.groups import Group
from secondread.norms.interview import (
    DONT_KNOW,
    chosen_on,
    keys_of,
    note_on,
    partly_answered,
    passed_screens,
    period_of,
)
from secondread.norms.memo.model import Block, Heading, Row, Table, Text


def annex_of(assessment: Assessment, groups: Sequence[Group], conclusion: Sequence[Paragraph]) -> list[Block]:
    answers = _Answers(assessment)
    readings = [reading for group in groups for reading in group.readings]
    if assessment.guided:
        listed = [block for screen in passed_screens(assessment) for block in answers.on(screen)]
    else:
        counted = (q.key for r in readings for id, q in r.tree.leaves.items() if id in r.counted)
        keys = dict.fromkeys([*filter(assessment.sheet.answered, counted), *assessment.sheet.rulings])
        listed = [Table(tuple(map(answers.row, keys)))] if keys else []
    return [
        Heading("Annex: answers and reasons"),
        Text(f"{answers.authors()} Reference: {assessment.id}.", tone="aside"),
        *listed,
        *_open(assessment, groups, " ".join(map(str, conclusion))),
        *(_ruled_out(assessment) if assessment.guided else _grounds(groups, answers.numbers)),
    ]


class _Answers:
    """Numbers the answers as they are listed. Whoever gave all of people's answers is named only once."""

    def __init__(self, assessment: Assessment) -> None:
        self._assessment, self._sheet = assessment, assessment.sheet
        self._signatures = list(dict.fromkeys(map(_signature, self._sheet.rulings.values())))
        self._counter = count(1)
        self.numbers: dict[str, int] = {}

    def authors(self) -> str:
        by_model = any(opinion.given for opinion in self._sheet.opinions.values())
        if len(self._signatures) == 1:
            return f"Decided by {self._signatures[0]}{', except where the model is named' * by_model}."
        return "Each answer names its author." if self._signatures or by_model else "Nothing is answered yet."

    def on(self, screen: Screen) -> Iterator[Block]:
        if screen.kind == "question":
            yield Table((self.row(screen.questions[0].key),))
            return
        keys, note = keys_of(screen), note_on(screen, self._sheet)
        yield Heading(screen.title, 2)
        if screen.kind == "checklist":
            signatures = {_signature(self._sheet.rulings[key]) for key in keys if key in self._sheet.rulings}
            signature = min(signatures) if len(signatures) == 1 else ""
            lines = (self.row(key, c.label, note, signature) for c in screen.choices for key in c.answers)
            yield Table(tuple(lines))
            if closing := self._closing(note, signature):
                yield Text(closing, tone="aside")
            return
        if known := partly_answered(screen, self._sheet):
            yield Table(tuple(self.row(question.key) for question in known))
            return
        if screen.kind == "date":
            answer = period_of(screen, self._sheet)
        else:
            answer = next((choice.label for choice in chosen_on(screen, self._sheet)), DONT_KNOW)
        rulings = [self._sheet.rulings[key] for key in keys if key in self._sheet.rulings]
        remarks = [self._closing(_day_or_reason(r.note), _signature(r)) for r in rulings]
        remarks += [
            f"{self._assessment.questions[key].prompt} {said}" for key in keys if (said := self._model(key))
        ]
        yield Table(
            (Row(f"A{next(self._counter)}", answer, "", tuple(filter(None, dict.fromkeys(remarks)))),)
        )

    def row(self, key: str, label: str = "", note: str = "", signature: str = "") -> Row:
        """Make a question's row. The `note` and `signature` of its screen are not repeated in it."""
        number = self.numbers[key] = next(self._counter)
        question, ruling = self._assessment.questions[key], self._sheet.rulings.get(key)
        remarks = [self._model(key), self._earlier(key)]
        if ruling:
            own_signature = "" if _signature(ruling) == signature else _signature(ruling)
            remarks.insert(0, self._closing("" if ruling.note == note else ruling.note, own_signature))
        decision = self._sheet.decisions().get(key)
        answer = DONT_KNOW if label and decision is None else WORDS[decision]
        text = (label or question.prompt) + (f" ({question.articles})" if question.articles else "")
        return Row(f"A{number}", text, answer, tuple(filter(None, remarks)))

    def _closing(self, note: str, signature: str) -> str:
        return f"{note} Decided by {signature}.".strip() if signature and self._signatures[1:] else note

    def _model(self, key: str) -> str:
        ruling, opinion = self._sheet.rulings.get(key), self._sheet.given(key)
        if opinion is None or (ruling and opinion.decision is None):
            return ""
        sure = f"{opinion.confidence or 0:.0%} sure"
        opening = f"The model: {WORDS[opinion.decision]} ({sure})."
        if ruling:
            verb = "Confirms" if ruling.decision == opinion.decision else "Overrules"
            opening = f"{verb} the model's answer: {WORDS[opinion.decision]} ({sure})."
        quotes = (
            f"“{quote}”" + ("" if self._assessment.case.locate(quote) else " (not in the use case)")
            for quote in opinion.citations
        )
        return " ".join([opening, opinion.reasoning, *quotes])

    def _earlier(self, key: str) -> str:
        """Name the different answers that no longer stand. A change of reason alone is none."""
        ruling = self._sheet.rulings.get(key)
        others = dict.fromkeys(
            f"{WORDS[ANSWERS[given.answer]]} ({given.person}, {wording.day(given.created_at)})"
            for given in self._assessment.history
            if given.question == key and given.answer != "withdrawn"
            if not (ruling and ruling.decision == ANSWERS[given.answer])
        )
        return f"Earlier: {'; '.join(others)}." if others else ""


def _day_or_reason(note: str) -> str:
    day = wording.calendar_day(note)
    return note if day == note else f"The day given is {day}."


def _signature(ruling: Ruling) -> str:
    return f"{ruling.person}, {wording.day(ruling.at)}" if ruling.at else ruling.person


def _open(assessment: Assessment, groups: Sequence[Group], conclusion: str) -> Iterator[Block]:
    """List what is open, as far as the conclusion only counts it."""
    undetermined = (r.tree.title for g in groups if g.status == "undetermined" for r in g.readings)
    prompts = (question.prompt for question in assessment.conclusion.unknown)
    for title, entries in [("Further undetermined norms", undetermined), ("Further open questions", prompts)]:
        if further := tuple(entry for entry in dict.fromkeys(entries) if entry not in conclusion):
            yield Heading(title)
            yield Text("", points=further, tone="aside")


def _ruled_out(assessment: Assessment) -> Iterator[Block]:
    norms = [norm for norm in assessment.conclusion.norms if norm.timing.status == "does_not_apply"]
    if norms:
        yield Heading("Norms that do not apply")
        yield Text("", points=tuple(map(_named, norms)), tone="aside")


def _named(norm: Ruled) -> str:
    title = f"{norm.title} ({norm.articles})" if norm.articles else norm.title
    return f"{title}, unless on the disputed reading" if norm.timing.disputed else title


def _grounds(groups: Sequence[Group], numbers: dict[str, int]) -> Iterator[Block]:
    """Say which conditions settled the norms. Norms that share theirs are named together."""
    applying = [r for group in groups for r in group.readings if r.value]
    failing = [r for group in groups if group.status == "does_not_apply" for r in group.readings]
    for title, verdict, readings in [
        ("Why norms apply", "Met", applying),
        ("Norms that do not apply", "Not met", failing),
    ]:
        by_ground: dict[str, list[str]] = {}
        for reading in readings:
            by_ground.setdefault(_ground(reading, verdict, numbers), []).append(reading.tree.title)
        if by_ground:
            yield Heading(title)
        for ground, titles in by_ground.items():
            yield Text(f"{'; '.join(titles)}.", ground, tone="aside")


def _ground(reading: Reading, verdict: str, numbers: dict[str, int]) -> str:
    tree, settling = reading.tree, _settling(reading)
    keys = (
        question.key
        for id, question in tree.leaves.items()
        if id in reading.counted and not settling.isdisjoint([id, *(node.id for node in tree.ancestors(id))])
    )
    labels = "”, “".join(node.label or id for id, node in tree.nodes.items() if id in settling)
    return f"{verdict}: “{labels}”{_see(numbers[key] for key in keys if key in numbers)}."


def _see(numbers: Iterable[int]) -> str:
    listed = ", ".join(f"A{number}" for number in sorted(set(numbers)))
    return listed and f" (see {listed})"


def _settling(reading: Reading) -> set[str]:
    """Return the conditions under the root that settle the outcome, or else the root."""
    root = reading.tree.nodes[reading.tree.root]
    if root.operator not in ("allOf", "anyOf"):
        return {root.id}
    return {id for id in root.children if id in reading.counted and reading.values[id] == reading.value}
