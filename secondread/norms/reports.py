"""An assessment's reports. A report never changes, so new answers give one that replaces it."""

import time
from collections.abc import Callable
from dataclasses import replace
from datetime import date

from evaluators.firm.evaluation import settle, under
from evaluators.firm.rubrics import not_asked, rubrics_on
from evaluators.firm.rules import Rules
from evaluators.norms import EVALUATOR
from evaluators.norms.evaluation import report_on
from evaluators.norms.formats.reader import Request
from evaluators.norms.logic.reading import Reading
from evaluators.norms.logic.timing import timing_of
from evaluators.report import Report, Usage, digest
from secondread.norms.assessment import Assessment
from secondread.store.database import Database
from secondread.store.norms.assessments import ReportLink, link_reports, links_of
from secondread.store.reports.originals import load_input
from secondread.store.reports.runs import RunName
from secondread.store.reports.writer import Batch, Entry, save


def publish(
    db: Database, assessment: Assessment, take_usage: Callable[[], Usage], asked_for: float
) -> list[int]:
    """Store a report for each finished norm whose answers have changed, and return their ids.

    Norms share questions, so the seconds that the model was `asked_for` are split evenly between them.
    """
    in_force = {link.norm_id: link for link in links_of(db, assessment.id)}
    started, reports, bases = time.perf_counter(), [], {}
    parts = zip(assessment.members, assessment.requests, assessment.readings(), strict=True)
    for member, request, reading in parts:
        basis, old = basis_of(reading), in_force.get(member.norm_id)
        if reading.finished and not (old and old.basis == basis):
            report = _report(assessment, replace(request, as_of=assessment.as_of), reading)
            report.subject, report.version = member.subject, EVALUATOR.version
            report.settings = assessment.record.settings
            report.native["evaluationId"] = assessment.id
            report.usage = take_usage()
            # The input stays the original, so that sending it again still adds nothing to the run.
            reports.append((report, load_input(db, member.input_hash)))
            bases[member.norm_id] = basis
    if not reports:
        return []
    seconds = (asked_for + time.perf_counter() - started) / len(reports)
    entries = [Entry.of(report, data, seconds) for report, data in reports]
    replaced = [in_force[norm_id].report_id for norm_id in bases if norm_id in in_force]
    saved = save(db, Batch(run=RunName(label=assessment.record.run), entries=entries, replaces=replaced))
    links = [
        ReportLink(norm_id=norm_id, report_id=one.id, basis=basis)
        for (norm_id, basis), one in zip(bases.items(), saved, strict=True)
    ]
    link_reports(db, assessment.id, links)
    return [one.id for one in saved]


def _report(assessment: Assessment, request: Request, reading: Reading) -> Report:
    """Rubrics are left out, and named as such: each of a person's answers would have to wait for them."""
    rules = Rules.of(assessment.record.settings)
    with under(rules):
        report = report_on(request, reading, assessment.judge, assessment.settings)
        report.findings += [
            not_asked(one, "An assessment doesn't ask it.") for one in rubrics_on(rules.rubrics)
        ]
        settle(report, EVALUATOR)
    return report


def basis_of(reading: Reading) -> str:
    """Hash what a report rests on: the answers that count, and what others make of its date or reading."""
    sheet, leaves = reading.sheet, reading.tree.leaves
    keys = [leaves[id].key for id in reading.counted if id in leaves]
    answers = [[key, sheet.rulings.get(key), sheet.given(key), sheet.failures.get(key)] for key in keys]
    timing = timing_of(reading, date.max)
    later = timing.binds_from if timing.binds_from != reading.tree.norm.side_info.first_day else None
    further = [later, timing.earliest, timing.spared_until, timing.on_change_from, *timing.disputed]
    # Left out where there is none, so that a report from a pack without such things is not replaced.
    return digest([*answers, list(map(str, further))] if any(further) else answers)
