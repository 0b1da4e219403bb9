"""Runs the checks on each teaching: first what can be computed, then one batch for the judge."""

from dataclasses import dataclass, field

from evaluators.citations import questions
from evaluators.citations.checks import accuracy, completeness, reconstructability, relationships
from evaluators.citations.checks.accuracy import CheckedCitation
from evaluators.citations.checks.bookkeeping import Slip, teaching_slips
from evaluators.citations.checks.reconstructability import Grade
from evaluators.citations.checks.relationships import Link
from evaluators.citations.decision import Decision
from evaluators.citations.model import Citation, Entry, Extraction, Teaching
from evaluators.citations.questions import Answers
from evaluators.citations.settings import SAMPLED_CITATIONS, SAMPLED_TEACHINGS, Settings
from evaluators.citations.unchecked import NOT_SAMPLED, Doubt, doubt, likeliest
from evaluators.judges import Judge
from evaluators.report import Finding


@dataclass
class Assessment:
    """The results of the checks on one teaching. One that was not sampled has only its citations."""

    teaching: Teaching
    entry: Entry | None
    citations: list[Citation]
    cited: list[int]
    sampled: bool = False
    checked: list[CheckedCitation] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    slips: list[Slip] = field(default_factory=list)
    missed: list[Finding] = field(default_factory=list)
    complete: bool | None = None
    grade: Grade | None = None
    unclear: list[Finding] = field(default_factory=list)
    remarks: list[Finding] = field(default_factory=list)
    doubt: Doubt | None = NOT_SAMPLED
    """Why the teaching's own text is neither backed nor flagged."""


@dataclass(frozen=True)
class Assessed:
    teachings: list[Assessment]
    findings: list[Finding]
    failures: list[str]

    @property
    def sample(self) -> list[Assessment]:
        return [assessment for assessment in self.teachings if assessment.sampled]


def assess(extraction: Extraction, source: Decision, judge: Judge, settings: Settings) -> Assessed:
    teachings = _paired(extraction, source)
    sample = settings.sample(teachings, SAMPLED_TEACHINGS, of=source.id)
    findings = _check_citations(sample, source, settings)
    for one in sample:
        one.sampled = True
        one.links = relationships.links(one.teaching, one.cited, extraction, source)
        one.slips = list(teaching_slips(one.entry, one.teaching, one.links))
    return Assessed(teachings, findings, _ask_judge(sample, source, judge))


def _paired(extraction: Extraction, source: Decision) -> list[Assessment]:
    """Pair each teaching with its citations. For a repeated id, keep the first and all the citations."""
    entries: dict[str, list[Entry]] = {}
    for entry in extraction.entries:
        entries.setdefault(entry.teaching_id, []).append(entry)
    paired: dict[str, Assessment] = {}
    for teaching in extraction.teachings:
        own = entries.get(teaching.id, [])
        citations = [citation for entry in own for citation in entry.citations]
        cited = sorted({p for citation in citations for p in source.positions.get(citation.block_id, [])})
        paired.setdefault(teaching.id, Assessment(teaching, own[0] if own else None, citations, cited))
    return list(paired.values())


def _check_citations(sample: list[Assessment], source: Decision, settings: Settings) -> list[Finding]:
    placed = [
        (one, accuracy.place(citation, source))
        for one in sample
        for citation in settings.sample(one.citations, SAMPLED_CITATIONS, of=one.teaching.id)
    ]
    shift = accuracy.common_shift([placement for _, placement in placed], source)
    offset = shift[0] if shift else None
    for one, placement in placed:
        one.checked.append(accuracy.check(placement, source, offset, settings.exact_match))
    return [accuracy.shift_finding(*shift)] if shift else []


def _ask_judge(sample: list[Assessment], source: Decision, judge: Judge) -> list[str]:
    plans = []
    for one in sample:
        leads = completeness.find_leads(one.teaching, one.cited, source)
        # A block that is cited by a slip of the number was never meant as the court's reasoning.
        meant = (c.position for c in one.checked if c.position is not None and c.belongs_in is None)
        quoted = [position for position in dict.fromkeys(meant) if not source.is_margin(position)]
        keys = [*leads.questions, *reconstructability.asked(leads), *map(questions.party, quoted)]
        plans.append((one, leads, quoted, keys))
    answers = Answers([key for *_, keys in plans for key in keys], source, judge)
    for one, leads, quoted, keys in plans:
        one.missed = completeness.missed_blocks(leads, answers, source)
        one.complete = not one.missed if answers.all_given(leads.questions) else None
        one.grade, one.unclear = reconstructability.grade(leads, answers, bool(one.missed), source)
        one.doubt = doubt(leads, quoted, answers, source)
        if one.doubt and one.grade == "SUFFICIENT":
            one.grade = "UNCHECKED"
        if failure := answers.failure(keys):
            one.doubt = Doubt(f"The judge gave no answer: {failure}", likeliest(leads))
        one.remarks += reconstructability.party_arguments(quoted, answers, source)
        one.remarks += completeness.remarks(leads, source)
    return answers.failures
