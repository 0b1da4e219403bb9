"""Evaluates one answer or memo: each statement against the source that it cites."""

from collections.abc import Iterator, Sequence

from evaluators.answers.authorities.library import Library
from evaluators.answers.checks.readings import read_all
from evaluators.answers.checks.statement import check, leave_open_if_muted
from evaluators.answers.citing.citation import Citation
from evaluators.answers.citing.cited import cited
from evaluators.answers.citing.statements import CitingText, read_text
from evaluators.answers.formats.native import native
from evaluators.answers.grade import decide, metrics_of
from evaluators.answers.items import item_of
from evaluators.answers.model import Answer
from evaluators.answers.settings import Settings
from evaluators.files.documents.gaps import gap_findings, note_recognised_text
from evaluators.glossary import Texts
from evaluators.judges import Failure, Judge
from evaluators.judges.reach import language_findings
from evaluators.report import Finding, Report
from evaluators.text.words import Range

_NAMED = 20


def evaluate(answer: Answer, judge: Judge, settings: Settings, only: Range | None = None) -> Report:
    """`only` limits the checks to the statements in one stretch of the text."""
    library = Library(answer.sources)
    text = read_text(answer.text, library)
    statements, strays = cited(text, library)
    cites = any(one.citations for one in statements)
    if only:
        statements = [
            s for s in statements if s.statement.span[0] < only[1] and only[0] < s.statement.span[1]
        ]
    readings = read_all(statements, text.language, library, judge)
    verdicts = [check(reading, answer.question, cites) for reading in readings]
    items = [item_of(*pair) for pair in zip(readings, verdicts, strict=True)]
    for pair in zip(readings, verdicts, strict=True):
        leave_open_if_muted(*pair)
    documents = [authority.document for authority in library.authorities]
    note_recognised_text(items, documents)
    failures = [one.reason for reading in readings for one in reading.answers if isinstance(one, Failure)]
    faulted = [topic for one in statements for topic in one.topics if topic.fault]
    citations = [*(citation for one in statements for citation in one.citations), *faulted]
    listed = [stray for stray in strays if stray.fault and (stray.written.formal or stray.references)]
    findings = [*_on_the_sources(text, library), *_on_the_text(text, listed)]
    decision = decide(items, findings, bool(failures), settings)
    return Report(
        kind="answers",
        subject=answer.id,
        status=decision.status,
        score=decision.score,
        judge=judge.name,
        metrics=metrics_of(statements, verdicts, items),
        findings=findings,
        items=items,
        native=native(answer, text.asides, [*citations, *listed], library, decision, settings),
        tags={"language": text.language, "sources": "contexts" if library.has_contexts else "authorities"},
        failures=list(dict.fromkeys(failures)),
        documents=documents,
    )


def texts(answer: Answer) -> Texts:
    documents = (source.document for source in answer.sources if source.document)
    return Texts(answer.text, [block for document in documents for block in document.blocks])


def _on_the_sources(text: CitingText, library: Library) -> Iterator[Finding]:
    for source in library.unreadable[:_NAMED]:
        message = f"{source.id} {source.problem}. What may cite it was not checked."
        yield Finding(check="source_unreadable", severity="medium", message=message)
    for authority in library.authorities:
        for finding in gap_findings([authority.document]):
            yield finding.model_copy(update={"message": f"{authority.name}: {finding.message}"})
    languages = dict.fromkeys(source.language for source in library.searchable)
    found = (finding for language in languages for finding in language_findings(text.language, language))
    yield from {finding.message: finding for finding in found}.values()


def _on_the_text(text: CitingText, strays: Sequence[Citation]) -> Iterator[Finding]:
    if not text.statements:
        declines = any(aside.kind == "refusal" for aside in text.asides)
        message = "It declines to answer, so it has no score." if declines else "It makes no claims."
        yield Finding(check="no_claims", severity="medium", message=message)
    faults = dict.fromkeys(stray.fault for stray in strays if stray.fault)
    for name, message in list(faults)[:_NAMED]:
        where = "It is cited outside the statements, such as in a heading, in advice or in a list of sources."
        yield Finding(check=name, severity="medium", message=f"{message} {where}")
