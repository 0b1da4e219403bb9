"""Faithfulness: each claim with the judge's answer, and what exactly differs where it fails."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal

from evaluators.compare.differences import differences
from evaluators.compare.figures import changed_figures, is_stated
from evaluators.compare.wording import wording
from evaluators.document import Span
from evaluators.judges import Failure, Judgment
from evaluators.report import Finding
from evaluators.summaries.model import Metric, Range
from evaluators.summaries.source import Source
from evaluators.summaries.statements import Part
from evaluators.text.measures import Measure

_DEFINITE = ("money", "percent", "date")
_ROUGHLY = re.compile(
    r"\b(?:about|around|roughly|approximately|nearly|almost|over|under|than|environ|presque|près de|plus de"
    r"|ongeveer|bijna|ruim|circa|dan)\s+$",
    re.IGNORECASE,
)


@dataclass
class Checked:
    part: Part
    answer: Judgment | Failure
    passages: list[Span] = field(default_factory=list)
    """The judge's evidence or, where it gave none, the nearest passages."""
    finding: Finding | None = None
    differs: list[Range] = field(default_factory=list)
    """In the summary's text."""
    mismatches: list[Span] = field(default_factory=list)

    @property
    def label(self) -> str:
        return "unassessed" if isinstance(self.answer, Failure) else self.answer.label


@dataclass(frozen=True)
class _Change:
    ours: Measure
    said: str
    theirs: Span
    given: str


def check(part: Part, answer: Judgment | Failure, source: Source) -> Checked:
    if isinstance(answer, Failure):
        return Checked(part, answer)
    checked = Checked(part, answer, source.within(answer.evidence) or source.nearest(part.text))
    if changes := _changed_figures(checked, answer, source):
        message = " ".join(f"Says {change.said}, the source says {change.given}." for change in changes)
        checked.answer = replace(answer, label="contradicted", reason=message, probability=0.0)
        checked.differs = [(part.start + c.ours.start, part.start + c.ours.end) for c in changes]
        checked.mismatches = [change.theirs for change in changes]
        checked.passages = source.whole(checked.mismatches)
        checked.finding = Finding(
            check="number_changed", severity="critical", message=message, evidence=checked.mismatches
        )
    elif answer.label == "supported":
        checked.passages = source.traced(part.text, checked.passages)
    else:
        name = "unsupported" if answer.label == "not_stated" else _kind_of_conflict(checked, answer, source)
        checked.differs += [(part.start + m.start, part.start + m.end) for m in _absent(part, source)]
        checked.finding = Finding(
            check=name,
            severity="high" if answer.label == "not_stated" else "critical",
            message=answer.reason,
            evidence=checked.passages[:3],
            certainty=answer.certainty,
        )
    return checked


def _absent(part: Part, source: Source) -> list[Measure]:
    """The claim's amounts and dates that stand nowhere in the source."""
    ours = wording(part.spaced, source.summary.language).measures
    return [m for m in ours if m.kind in _DEFINITE and not source.gives(m, part.spaced)]


def _changed_figures(checked: Checked, answer: Judgment, source: Source) -> list[_Change]:
    """Figures are compared here too, so that one that a judge lets through is still caught."""
    part, absent = checked.part, _absent(checked.part, source)
    if answer.label != "contradicted" and not absent:
        return []
    found: dict[Measure, tuple[int, _Change]] = {}
    passages = source.whole(checked.passages[:12])
    cells = source.cells_named(part.text, passages)
    for placed, change in _rivals(part, passages, cells, source):
        named = _names(answer.reason, change.said) and _names(answer.reason, change.given)
        if answer.label == "contradicted" and (named or (placed and change.ours in absent)):
            rank = 2 * named + placed
        elif placed and change.ours in absent and not _ROUGHLY.search(part.spaced, 0, change.ours.start):
            rank = 1
        else:
            continue
        rank += 4 * (placed and any(cell.block == change.theirs.block for cell in cells))
        if rank > found.get(change.ours, (0, None))[0]:
            found[change.ours] = rank, change
    return sorted((change for _, change in found.values()), key=lambda change: change.ours.start)


def _names(reason: str, figure: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(figure)}(?!\w|[.,]\d)", " ".join(reason.split())))


def _rivals(
    part: Part, passages: Sequence[Span], cells: Sequence[Span], source: Source
) -> Iterator[tuple[bool, _Change]]:
    """Each figure with each that it may replace, and whether the two stand in the same place."""
    ours = wording(part.spaced, source.summary.language)
    for span in passages:
        text = source.reading(span)
        theirs = wording(text, source.summary.source_language)
        aligned = changed_figures(ours, theirs)
        for measure in ours.measures:
            place = ours.place(measure.start, theirs)
            for rival in theirs.measures:
                beside = place is not None and place.strength > 1 and theirs.gap(rival.start) == place.gap
                placed = beside and (measure, rival) in aligned
                comparable = rival.kind in (measure.kind, "number")
                spare = not is_stated(rival, ours.measures) and not is_stated(measure, theirs.measures)
                placed = placed or (spare and comparable and (span in cells or _same_day(measure, rival)))
                if placed or (spare and comparable):
                    end = min(span.start + rival.end, span.end)
                    at = Span(block=span.block, start=span.start + rival.start, end=end)
                    said = " ".join(part.spaced[measure.start : measure.end].split())
                    change = _Change(measure, said, at, " ".join(text[rival.start : rival.end].split()))
                    yield placed and not _rounds(measure, rival), change


def _same_day(ours: Measure, theirs: Measure) -> bool:
    """The same day of another year is no coincidence, however the sentence is worded."""
    one, other = ours.value, theirs.value
    return (
        isinstance(one, date) and isinstance(other, date) and one.timetuple()[1:3] == other.timetuple()[1:3]
    )


def _rounds(ours: Measure, theirs: Measure) -> bool:
    """ "EUR 48.2 million" for 48,213,000. Whether that will do is left to the judge."""
    if not (isinstance(ours.value, Decimal) and isinstance(theirs.value, Decimal)):
        return False
    step = Decimal(1).scaleb(int(ours.value.as_tuple().exponent))
    return abs(ours.value - theirs.value) * 2 <= step


def _kind_of_conflict(checked: Checked, answer: Judgment, source: Source) -> str:
    """Marks the negation on whichever side has it."""
    part = checked.part
    for span in source.whole(checked.passages[:1]):
        found = differences(part.spaced, source.text(span), source.summary.language)
        if negations := [difference for difference in found if difference.kind == "negation"]:
            checked.differs = [
                (part.start + n.output[0], part.start + n.output[1]) for n in negations if n.output
            ]
            checked.mismatches = [
                Span(block=span.block, start=span.start + n.source[0], end=span.start + n.source[1])
                for n in negations
                if n.source
            ]
            return "negation_changed"
    return "negation_changed" if "negation" in answer.reason else "contradicted"


def faithfulness(claims: Sequence[tuple[str, Checked]], source: Source) -> Metric:
    """`claims` are paired with their sentence's id."""
    proof = [
        {
            "sentence": id,
            "claim": checked.part.text,
            "result": checked.label,
            "reason": checked.answer.reason,
            "passages": source.quoted(checked.passages),
        }
        for id, checked in claims
    ]
    labels = [checked.label for _, checked in claims]
    if "unassessed" in labels:
        return Metric.unanswered(claims=proof)
    return Metric.share(labels.count("supported"), len(labels), claims=proof)
