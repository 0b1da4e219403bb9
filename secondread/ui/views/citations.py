"""Teachings in the review screen, and the six steps on the report page."""

from typing import Any

import streamlit as st

from evaluators.citations.score import NOT_CHECKED
from evaluators.report import Item, Report
from secondread import wording
from secondread.ui.view import Row, Section, View
from secondread.ui.widgets import charts, markup

_VERDICTS = {"PASS": "Pass", "REVIEW_REQUIRED": "Review required", "FAIL": "Fail"}
_ADVICE = {"PROCEED": "Proceed", "FIX_PROMPT": "Fix the prompt", "REVIEW_SAMPLES": "Review samples"}
_STEP_STATUSES = {"PASS": "passed", "ACCEPTABLE": "flagged", "MINOR_ISSUES": "flagged"}
_DEDUCTIONS = {
    "blockCitationAccuracy": "Block accuracy",
    "completeness": "Completeness",
    "reconstructability": "Reconstructability",
    "relationshipVerification": "Relationships",
    "validationStats": "Bookkeeping",
}
# Each step's title, its key in `native`, the key of its rate, and its result in words.
_RATED_STEPS = [
    (
        "2. Block accuracy",
        "blockCitationValidation",
        "accuracyRate",
        "{citationsPassing} of {citationsTested} citations quote the block that they point to",
    ),
    (
        "3. Completeness",
        "completenessTest",
        "completenessRate",
        "{teachingsPassing} of {teachingsSampled} teachings cite every block that carries them",
    ),
    (
        "4. Reconstructability",
        "reconstructabilityTest",
        "reconstructabilityRate",
        "{teachingsSufficient} of {teachingsSampled} teachings were found to follow from their cited blocks",
    ),
    (
        "5. Relationships",
        "relationshipVerificationTest",
        "verificationRate",
        "Of {totalRelationshipsClaimed} links, {provisionsVerified} to provisions and {decisionsVerified} to "
        "decisions are named in a cited block",
    ),
]
_BOOKKEEPING = {
    "statsPopulated": "The figures are there",
    "mathCorrect": "Each teaching's counts add up",
    "metadataAggregationCorrect": "The totals are right",
}


def _sections(item: Item) -> list[Section]:
    details = item.details

    def links(key: str) -> list[Row]:
        return [
            Row(text=link["name"], block=link["block"], ok=link["found"]) for link in details.get(key, [])
        ]

    cited = [
        Row(
            label=f"Block {citation['label']}",
            text=citation["snippet"],
            block=citation["block"],
            ok=citation["ok"],
        )
        for citation in details.get("citations", [])
    ]
    to_read = [
        Row(
            label=f"Block {block['label']}" + ("" if block["cited"] else ", not cited"),
            text=block["text"],
            block=block["block"],
        )
        for block in details.get("to_read", [])
    ]
    about = {
        "The court's words": details.get("verbatim"),
        "Applies when": details.get("trigger"),
        "Facts": details.get("context"),
        **details.get("about", {}),
    }
    return [
        Section(title="Blocks to read it against", rows=to_read),
        Section(title="Linked provisions", rows=links("provisions")),
        Section(title="Linked decisions", rows=links("decisions")),
        Section(title="Citations", rows=cited, open=len(cited) <= 4),
        Section(
            title="About this teaching",
            rows=[Row(label=label, text=str(value)) for label, value in about.items() if value],
            open=False,
        ),
    ]


def _standing(report: Report) -> tuple[str, str, str]:
    """Return the verdict, the advice and the summary. A score that passes is no pass while flags wait."""
    native = report.native
    if native["verdict"] == "PASS" and report.status == "flagged":
        flagged = sum(item.status == "flagged" for item in report.items)
        what = f"{flagged:,} of {wording.counted(len(report.items), 'teaching')}" if flagged else "the report"
        summary = f"The score alone would pass, but the checks flagged {what}, which a person has to read."
        return _VERDICTS["REVIEW_REQUIRED"], "Review the flags", summary
    verdict, advice = _VERDICTS.get(native["verdict"]), _ADVICE.get(native["recommendation"])
    return verdict or "None yet", advice or "None yet", native["summary"]


def _report(report: Report) -> None:
    native = report.native
    left, right = st.columns(2, gap="large")
    with left:
        verdict, advice, summary = _standing(report)
        with st.container(horizontal=True):
            st.metric("Verdict", verdict)
            st.metric("Advice", advice)
        markup.text(summary)
        markup.bullets(
            f"{weight.capitalize()}: {issue}"
            for weight in ("critical", "major", "minor")
            for issue in native[f"{weight}Issues"]
        )
    if report.score is not None and (breakdown := native["deductionBreakdown"]):
        with right:
            charts.deductions(
                {title: breakdown[key] or 0 for key, title in _DEDUCTIONS.items()}, report.score
            )
    st.subheader("Steps", anchor=False)
    markup.table(
        ["Step", "Result", ">Rate", ">Points", "What was found"],
        [
            _structure_row(report),
            *(_rated_row(title, native[key], rate, words) for title, key, rate, words in _RATED_STEPS),
            _bookkeeping_row(native["validationStatsCheck"]),
        ],
    )


def _structure_row(report: Report) -> list[object]:
    findings = [*report.findings, *(finding for item in report.items for finding in item.findings)]
    faults = [finding.message for finding in findings if finding.check == "structure"]
    found = markup.lines(*faults) or "Teachings and citations belong together, and are complete"
    return ["1. Structure", _step_badge({"status": "FAIL" if faults else "PASS"}), "", "", found]


def _rated_row(title: str, step: dict[str, Any] | None, rate: str, words: str) -> list[object]:
    if step is not None and step["threshold"] == NOT_CHECKED:
        found = "The judge could not tell whether the teachings say what their blocks say"
        return [title, markup.badge("unassessed", "not checked"), "–", "–", found]
    if step is None or step[rate] is None:
        return [title, markup.muted("not scored"), "–", "–", ""]
    examples = [
        markup.joined(markup.muted(example["teachingId"]), example["issue"]) for example in step["examples"]
    ]
    found = markup.lines(
        words.format(**step) + _left_out(step),
        markup.disclosure(wording.counted(len(examples), "example"), examples),
    )
    return [title, _step_badge(step), wording.percent(step[rate] / 100), step["deduction"], found]


def _left_out(step: dict[str, Any]) -> str:
    """Say how many teachings reconstructability doesn't count. Each that it counts against is an example."""
    if "teachingsSufficient" not in step:
        return ""
    unchecked = step["teachingsSampled"] - step["teachingsSufficient"] - len(step["examples"])
    return f". The rate leaves out {wording.counted(unchecked, 'unchecked teaching')}" if unchecked else ""


def _bookkeeping_row(step: dict[str, Any] | None) -> list[object]:
    if step is None:
        return ["6. Bookkeeping", markup.muted("not scored"), "–", "–", ""]
    answers = {True: "yes", False: "no", None: "doesn't apply"}
    found = markup.lines(*(f"{question}: {answers[step[key]]}" for key, question in _BOOKKEEPING.items()))
    return ["6. Bookkeeping", _step_badge(step), "", step["deduction"], found]


def _step_badge(step: dict[str, Any]) -> object:
    return markup.badge(
        _STEP_STATUSES.get(step["status"], "failed"), step["status"].replace("_", " ").lower()
    )


VIEW = View(
    sections=_sections,
    report=_report,
    reasons={
        "wrong_block": "Wrong block",
        "missing_block": "Missing block",
        "wrong_snippet": "Wrong snippet",
        "party_argument": "A party's argument",
        "wrong_teaching": "The teaching itself is wrong",
    },
    likely_reasons={
        "block_missing": "wrong_block",
        "block_id_format": "wrong_block",
        "snippet_wrong_block": "wrong_block",
        "block_missed": "missing_block",
        "not_reconstructable": "missing_block",
        "snippet_altered": "wrong_snippet",
        "snippet_not_found": "wrong_snippet",
        "party_argument": "party_argument",
    },
    legend={"cited": "Cited block", "snippet": "Snippet", "suggested": "Suggested", "mismatch": "Differs"},
)
