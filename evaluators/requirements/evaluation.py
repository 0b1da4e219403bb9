"""Evaluates an extraction and builds its Report."""

from collections import Counter

from evaluators.document import Document
from evaluators.files.documents.gaps import gap_findings, note_recognised_text
from evaluators.judges import Judge
from evaluators.judges.protocol import Failure
from evaluators.judges.reach import language_findings
from evaluators.languages import detect_language
from evaluators.report import Finding, Item, Report, ReportStatus, share_checked
from evaluators.requirements.checks.coverage import check_coverage, share_cited
from evaluators.requirements.checks.duplicate_questions import duplicate_questions
from evaluators.requirements.checks.duplicates import find_duplicates
from evaluators.requirements.checks.law_map import LawMap, Row, map_law
from evaluators.requirements.checks.quotes import cites_chunks, locate
from evaluators.requirements.checks.references import law_of, share_that_fits, with_references
from evaluators.requirements.formats.native import native_report
from evaluators.requirements.items import Assessment, assess, item_of
from evaluators.requirements.law.index import Law
from evaluators.requirements.model import Extraction
from evaluators.requirements.routing import (
    ALL_PASSED,
    NONE_FAILED,
    Route,
    Tally,
    check_of,
    coverage_warning,
    route,
    suggestions,
)
from evaluators.requirements.score import score
from evaluators.requirements.settings import Scope, Settings

_ENOUGH_TO_DOUBT_THE_SOURCE = 5


def evaluate(extraction: Extraction, judge: Judge, settings: Settings) -> Report:
    limits, requirements = settings.thresholds, extraction.requirements
    document, located = locate(extraction)
    law = law_of(extraction)
    located = with_references(extraction, law, requirements, located)
    assessments = assess(extraction, located, judge, limits.hallucination.confidence_tiers, law)
    duplicates = find_duplicates(requirements, limits.deduplication.similarity)
    languages = [assessment.language for assessment in assessments]
    questions = duplicate_questions(requirements, languages, duplicates)
    has_source = extraction.source is not None
    own = [
        item_of(a, questions.get(n), has_source, settings.queue_unchecked) for n, a in enumerate(assessments)
    ]
    mapped = _law_map(extraction, law, assessments, own, settings.scope)
    coverage = mapped.coverage if mapped else check_coverage(extraction, [p.chunk_id for p in located])
    items = own + coverage.items
    note_recognised_text(items, [document])
    tally = Tally(
        requirements=len(requirements),
        coverage=coverage.ratio,
        chunks_cited=coverage.cited,
        chunks=coverage.total,
        untestable=sum(bool(assessment.testability.issues) for assessment in assessments),
        ungrounded=sum(assessment.ungrounded for assessment in assessments),
        hallucination_flags=sum(assessment.confidence.risk is not None for assessment in assessments),
        unique=duplicates.unique_count,
        iteration=extraction.iteration,
        gate=extraction.gate,
        by_provision=mapped is not None,
        is_register=extraction.is_register,
    )
    routed = route(tally, limits)
    failures = list(dict.fromkeys(a.judged.reason for a in assessments if isinstance(a.judged, Failure)))
    notes = (
        gap_findings([document]) + _about_the_source(extraction, assessments) + _about_languages(assessments)
    )
    notes += _about_columns(extraction) + ([mapped.note] if mapped else [])
    advice = suggestions(tally, routed, limits) + _further_advice(items, notes, failures)
    unchecked = sum(item.status == "unassessed" for item in own)
    metrics = _metrics(tally, assessments)
    metrics["checked"] = share_checked(own)
    backed = [
        place.chunk_id if item.status == "passed" else None for place, item in zip(located, own, strict=True)
    ]
    earned = mapped.earned if mapped else share_cited(coverage, backed)
    unscored = failures or any(place.maybe_unread for place in located)
    tags = {
        "language": max(Counter(languages).items(), key=lambda entry: entry[1], default=(None,))[0],
        "prompt_version": extraction.prompt_version,
        "model": extraction.model,
    }
    return Report(
        kind="requirements",
        subject=extraction.subject,
        status=_status(routed, items, failures, bool(document.unread_pages)),
        score=None if unscored else score(assessments, own, earned),
        judge=judge.name,
        metrics=metrics,
        findings=_about_the_route(routed, coverage_warning(tally, limits)) + notes,
        items=items,
        native=native_report(
            extraction,
            assessments,
            coverage,
            duplicates,
            routed,
            advice or [NONE_FAILED if unchecked else ALL_PASSED],
            failures,
            unchecked,
        )
        | ({"law_map": mapped.entries, "coverage_scope": mapped.note.message} if mapped else {})
        | ({"is_register": True} if extraction.is_register else {}),
        tags={name: value for name, value in tags.items() if value},
        failures=failures,
        documents=[document] if document.blocks or document.unread_pages else [],
    )


def _law_map(
    extraction: Extraction, law: Law | None, assessments: list[Assessment], items: list[Item], scope: Scope
) -> LawMap | None:
    """Map the law for a register that cites it or names addressees, and wherever the settings limit it."""
    cites = extraction.is_register and any(
        a.located.provisions or a.located.by_reference for a in assessments
    )
    names = any(a.requirement.addressee for a in assessments)
    if not (extraction.source and (cites or names or scope.articles or scope.addressees)):
        return None
    law = law or Law(extraction.source.document)
    rows = [
        Row(
            i.id, i.text, a.provisions, None if a.addressee else a.requirement.addressee, i.status == "passed"
        )
        for a, i in zip(assessments, items, strict=True)
    ]
    # Without numbering, quotes can still be counted by chunk. References can't be counted at all.
    is_quoted = any(a.requirement.quote for a in assessments)
    return map_law(law, rows, scope, cites) if law.is_numbered or not is_quoted else None


def _about_columns(extraction: Extraction) -> list[Finding]:
    kept = dict.fromkeys(header for requirement in extraction.requirements for header in requirement.kept)
    message = f"These columns are kept, and were not checked against the law: {', '.join(kept)}."
    return [Finding(check="columns_kept", severity="low", message=message)] if kept else []


def _metrics(tally: Tally, assessments: list[Assessment]) -> dict[str, float | None]:
    with_confidence = sum(a.requirement.confidence is not None for a in assessments)
    ungrounded = sum(a.ungrounded or a.is_unsupported for a in assessments)

    def share_without(faulty: int, total: int) -> float | None:
        return (total - faulty) / total if total else None

    return {
        "coverage": tally.coverage,
        "testability": share_without(tally.untestable, tally.requirements),
        "grounding": share_without(ungrounded, tally.requirements),
        "confidence": share_without(tally.hallucination_flags, with_confidence),
        "uniqueness": share_without(tally.requirements - tally.unique, tally.requirements),
    }


def _status(routed: Route, items: list[Item], failures: list[str], unread: bool) -> ReportStatus:
    if failures:
        return "incomplete"
    if routed.decision == "fail":
        return "failed"
    flagged = (
        unread or routed.decision == "retry" or any(i.status == "flagged" or i.needs_reading for i in items)
    )
    return "flagged" if flagged else "passed"


def _about_the_route(routed: Route, warning: str | None) -> list[Finding]:
    findings = [
        Finding(
            check=check_of(family),
            # A changed deadline in one requirement matters more to a reviewer than a count over its limit.
            severity="medium" if check_of(family) == "extraction_failed" else "high",
            message=reason,
        )
        for family, reason in routed.reasons.items()
    ]
    if warning and "coverage" not in routed.reasons:
        findings.append(Finding(check="coverage_low", severity="low", message=warning))
    return findings


def _about_the_source(extraction: Extraction, assessments: list[Assessment]) -> list[Finding]:
    if not assessments:
        return []
    if (
        extraction.source is None
        and not any(a.requirement.quote for a in assessments)
        and extraction.is_register
    ):
        message = "The rows were not checked, as the law didn't come with them."
        return [Finding(check="quotes_not_verified", severity="low", message=message, suggestion="Add it.")]
    if extraction.source is None:
        message = "The quotes were not verified, as no source was given."
        if idle := sum(assessment.located.is_description for assessment in assessments):
            message += f" For {idle:,} the quote is the requirement itself, so nothing was compared."
        advice = "Add the regulation or its chunks."
        return [Finding(check="quotes_not_verified", severity="low", message=message, suggestion=advice)]
    if all(assessment.located.by_reference for assessment in assessments):
        return _about_the_law(extraction.source.document, assessments)
    findings = []
    if not cites_chunks(extraction) and not extraction.is_register:
        why = "The chunks' ids match no requirement"
        if extraction.source.split_here:
            why = f"The source was split into {len(extraction.source.chunks):,} chunks here"
        message = f"{why}, so the quotes were located by their text."
        findings.append(Finding(check="quotes_located", severity="low", message=message))
    found = sum(a.located.passage is not None or a.located.maybe_unread for a in assessments)
    if len(assessments) >= _ENOUGH_TO_DOUBT_THE_SOURCE and found < 0.1 * len(assessments):
        name = extraction.source.document.id
        message = f"Only {found:,} of {len(assessments):,} quotes resemble anything in {name}."
        advice = "Check that this is the document that they were extracted from."
        findings.append(
            Finding(check="source_mismatch", severity="critical", message=message, suggestion=advice)
        )
    return findings


def _about_the_law(law: Document, assessments: list[Assessment]) -> list[Finding]:
    rows = [assessment.requirement for assessment in assessments]
    can_tell = len(rows) >= _ENOUGH_TO_DOUBT_THE_SOURCE and assessments[0].language == Law(law).language
    if not can_tell or share_that_fits(law, rows) >= 0.1:
        return []
    message = f"Hardly any row resembles the provision of {law.id} that it cites."
    advice = "Check that this is the law that the register is about."
    return [Finding(check="source_mismatch", severity="critical", message=message, suggestion=advice)]


def _about_languages(assessments: list[Assessment]) -> list[Finding]:
    """Name the languages where most requirements are not in a known one, or not in their passages'."""
    passages = " ".join(a.located.passage.text[:200] for a in assessments[:50] if a.located.passage)
    for language, _ in Counter(assessment.language for assessment in assessments).most_common(1):
        return language_findings(language, detect_language(passages, language))
    return []


def _further_advice(items: list[Item], notes: list[Finding], failures: list[str]) -> list[str]:
    counts = Counter(finding.check for item in items for finding in item.findings)
    wordings = {
        "reference_not_found": "References to provisions that don't exist: {:,}. Correct them.",
        "reference_elsewhere": "References that point to another provision: {:,}. Correct them.",
        "chunk_uncovered": "Uncited passages that seem to hold an obligation: {:,}. Read them for omissions.",
        "unsupported": "Requirements that their passage may not support: {:,}. Read them against it.",
        "quote_wrong_chunk": "Quotes that lie in another chunk than the one named: {:,}. Correct the ids.",
        "repeated_id": "Repeated ids: {:,}. Give each requirement its own.",
    }
    return [
        *(wording.format(counts[check]) for check, wording in wordings.items() if counts[check]),
        *(f"{note.message} {note.suggestion}" for note in notes if note.suggestion),
        *(
            f"The judge failed, so not every requirement was judged: {cause} Evaluate again."
            for cause in failures[:1]
        ),
    ]
