"""Runs every check on one statement."""

from evaluators.answers.checks.excerpts import check_named
from evaluators.answers.checks.holding import check_holding
from evaluators.answers.checks.quotes import check_quotes
from evaluators.answers.checks.readings import Reading
from evaluators.answers.checks.support import check_support
from evaluators.answers.checks.verdict import Verdict
from evaluators.report import Finding, are_muted


def check(reading: Reading, question: str, others_cite: bool) -> Verdict:
    cited, verdict = reading.cited, Verdict()
    for citation in (*cited.citations, *cited.topics):
        if citation.fault:
            citation.outcome = "flagged"
            finding = Finding(check=citation.fault[0], severity="high", message=citation.fault[1])
            verdict.add(finding, citation.written.span)
    if not check_holding(reading, verdict):
        check_support(reading, verdict)
    check_named(reading, verdict)
    check_quotes(reading, question, verdict)
    verdict.doubts[:0] = [citation.doubt for citation in cited.citations if citation.doubt]
    if others_cite and not cited.citations:
        message = "It cites no source, so it was checked against all of them."
        verdict.add(Finding(check="uncited", severity="low", message=message))
    return verdict


def leave_open_if_muted(reading: Reading, verdict: Verdict) -> None:
    """Make what only muted checks object to not checked, so that it counts in no metric."""
    if are_muted(finding for finding in verdict.findings if finding.flags):
        verdict.content = "unchecked"
        for citation in reading.cited.citations:
            citation.outcome = "unchecked"
