"""A summary earns its score and its approval only by what was checked."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.outcomes import measure
from evaluators.judges.calibration.outcomes import measured_outcomes
from tests.summaries.texts import GRAPH, evaluate

STATEMENTS = [
    "Revenue rose by 25% to EUR 48.5 million.",
    "The company carried 1.9 million passengers in 2025.",
    "The board expects revenue to grow by 8% in 2026.",
    "The remaining diesel vessels will be converted by 2030.",
    "The harbour authority fined the company EUR 120,000 for late safety inspections.",
]
NOT_BACKED = [
    "Revenue rose by 30% to EUR 48.5 million.",
    "The company has made a provision for the fine.",
    "The company appealed on 3 November 2025; the board proposes a dividend of EUR 9 per share.",
    "The growth came mainly from the new night crossing to Outer Skerry [p. 40].",
    "The company has not made a provision for the fine (see Table 9).",
    "The fleet is going electric and the board is upbeat about its routes, emissions and claims.",
    "The chief executive resigned.",
    "Penguins cost EUR 77.",
]


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    st.lists(st.sampled_from(STATEMENTS + NOT_BACKED), min_size=1, max_size=7),
    st.sampled_from(NOT_BACKED),
    st.integers(0, 7),
    st.sampled_from(
        [{}, {"graph": GRAPH}, {"reference": " ".join(STATEMENTS)}, {"task": "Summarize the fine."}]
    ),
)
def test_adding_a_statement_that_is_not_backed_never_raises_the_score(sentences, added, at, fields):
    at = min(at, len(sentences))
    before = evaluate(" ".join(sentences), **fields)
    after = evaluate(" ".join([*sentences[:at], added, *sentences[at:]]), **fields)
    if after.items[at].status != "passed":  # A source without pages can't fault a page.
        assert None in (before.score, after.score) or after.score <= before.score
        assert after.status != "passed"
    if after.items[at].status == "unassessed":
        assert after.score in (before.score, None)
        assert after.status != "failed" or before.status == "failed"


def test_a_refusal_has_no_score_and_says_why():
    report = evaluate("I am unable to tell.")
    assert (report.status, report.score, report.items) == ("flagged", None, [])
    assert "declined" in report.findings[0].message


def test_rules_is_right_on_freely_worded_legal_statements(corpus):
    lines = (corpus / "labelled" / "legal_statements.jsonl").read_text("utf-8").splitlines()
    outcomes, found = measure("rules", list(map(json.loads, lines)))
    faithful, faulty = outcomes.faithful, outcomes.faulty
    assert faulty.backed <= 0.02 * faulty.total and faithful.flagged <= 0.05 * faithful.total
    assert faulty.flagged >= 0.15 * faulty.total
    assert found["first three"] >= 0.88 * found["rows"]
    assert outcomes == measured_outcomes("rules")
