"""The memo up to its annex: the conclusion, the use case, and the norms that apply."""

from collections.abc import Iterator
from datetime import date

from evaluators.norms.formats.wire import cited
from evaluators.norms.logic.answer_sheet import IN_THE_REQUEST
from evaluators.norms.logic.timing import spelled
from evaluators.text.sentences import sentences
from secondread import wording
from secondread.norms.assessment import Assessment
from secondread.norms.conclusion import conclusion_of, notices_of, older_law
from secondread.norms.groups import Group, grouped
from secondread.norms.memo.annex import annex_of
from secondread.norms.memo.model import Block, Heading, Memo, Text
from secondread.store.audit.trail import PRODUCT
from secondread.store.database import Database
from secondread.store.norms.assessments import author_of

_CASE_CHARACTERS = 1500
"""A longer use case goes into the annex."""


def memo_of(db: Database, assessment: Assessment) -> Memo:
    groups = grouped(assessment.readings(), assessment.conclusion)
    said = conclusion_of(assessment)
    case: list[Block] = [Heading("The use case"), *(Text(b.text) for b in assessment.case.description)]
    long = len(assessment.case.text) > _CASE_CHARACTERS
    stressed = {"role", "class", *(["prohibited"] if assessment.conclusion.prohibited else [])}
    body: list[Block] = [
        *_warnings(assessment, groups),
        Heading("Conclusion"),
        *(Text(p.text, points=p.points, tone="key" if p.topic in stressed else "plain") for p in said),
        *([] if long else case),
        *_consequences(assessment, groups),
        Heading("Limits of this memo"),
        Text(_limits(assessment), tone="aside"),
    ]
    author = author_of(db, assessment.id) or _answerers(assessment) or PRODUCT.name
    about = {"Author": author, "Date": spelled(date.today())}
    if assessment.as_of != date.today():
        about["Assessed as of"] = spelled(assessment.as_of)
    annex = [*annex_of(assessment, groups, said), *(case if long else [])]
    return Memo(assessment.case.title, author, about, body, annex)


def _answerers(assessment: Assessment) -> str:
    names = dict.fromkeys(ruling.person for ruling in assessment.sheet.rulings.values())
    return ", ".join(name for name in names if name != IN_THE_REQUEST)


def _warnings(assessment: Assessment, groups: list[Group]) -> Iterator[Text]:
    if warning := older_law(assessment):
        yield Text(warning, tone="warning")
    readings = (reading for group in groups for reading in group.readings)
    if assessment.model and any(reading.failures or not reading.finished for reading in readings):
        unfinished = "The model had not answered every question when this memo was made."
        yield Text(f"{unfinished} {assessment.record.error or ''}".strip(), tone="warning")


def _consequences(assessment: Assessment, groups: list[Group]) -> Iterator[Block]:
    timings = {norm.id: norm.timing for norm in assessment.conclusion.norms}
    told = {sentence for t in timings.values() for sentence in sentences(t.date_doubt)}
    for group in groups:
        if group.status in ("undetermined", "does_not_apply"):
            continue
        yield Heading(group.title)
        if group.status == "spared":
            yield Text("What follows binds only after the event that the conclusion names.")
        for reading in group.readings:
            norm, timing = reading.tree.norm, timings[reading.tree.norm.id]
            unsure = (reading.confidence or 0) < assessment.settings.low_confidence
            marks = [
                cited(norm.article_refs),
                "date uncertain" if timing.date_doubt else "",
                "reading disputed" if timing.disputed else "",
                "the model was unsure" if reading.value and unsure else "",
            ]
            lead = f"{reading.tree.title} ({'; '.join(filter(None, marks))})".removesuffix(" ()")
            yield Text(norm.legal_consequence.verbatim, f"{lead}.")
            # Norms share notes, and each is given once.
            if notes := [s for s in sentences(norm.legal_consequence.notes) if s not in told]:
                told.update(notes)
                yield Text(" ".join(notes), tone="aside")


def _limits(assessment: Assessment) -> str:
    norms = wording.counted(len(assessment.trees), "norm")
    scope = f"This memo tests the use case against a pack of {norms}, on the answers in the annex."
    return " ".join([scope, "It says which apply, not whether they are obeyed.", *notices_of(assessment)])
