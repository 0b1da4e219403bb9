"""Requirements in the review screen; the routing, the coverage map and the counts on the report page."""

from collections import Counter
from typing import Any

import streamlit as st
from markupsafe import Markup

from evaluators.report import Choice, Item, Report
from evaluators.requirements.checks.duplicate_questions import keeping_the_other
from secondread import wording
from secondread.store.reports.reader import StoredReport
from secondread.ui.view import Row, Section, StandIn, View
from secondread.ui.widgets import charts, markup

_DECISIONS = {"pass": "Pass", "retry": "Retry", "fail": "Fail"}
_METRICS = {
    "coverage": "Chunks cited",
    "testability": "Testable",
    "grounding": "Grounded",
    "confidence": "Confident",
    "uniqueness": "Unique",
    "checked": "Checked",
}
_CHUNK_STATES = {"passed": "cited", "flagged": "uncited, with an obligation", "plain": "uncited, none seen"}
_ROW_SIGNS = {"passed": ("✓", "backed"), "flagged": ("!", "flagged"), "unassessed": ("?", "not checked")}
_ROWS_NAMED = 20
_ASK_FOR_SOURCE = (
    "No regulation came with this extraction, so its quotes are not verified. "
    "Upload the extraction again together with the regulation or its chunks."
)


def _sections(item: Item) -> list[Section]:
    details = item.details
    cited = next((mark.span.block for mark in item.marks), None)
    confidence = details.get("confidence")
    cells, rule_type = details.get("cells", {}), item.tags.get("rule_type", "")
    about = {
        "Type": None if cells and rule_type == "unknown" else wording.humanised(rule_type),
        **details.get("attributes", {}),
        "Where": details.get("location"),
        "Applies to": cells.get("applies_to") or details.get("attributes", {}).get("Applies to"),
        "Extractor's confidence": None if confidence is None else wording.percent(confidence),
    }
    quote = details.get("quote")
    return [
        Section(
            title="Source needed", rows=[Row(text=_ASK_FOR_SOURCE)] if details.get("needs_source") else []
        ),
        Section(
            title="Attributes",
            rows=[Row(label=k, text=str(v)) for k, v in about.items() if v not in (None, "")],
        ),
        Section(
            title="Its quote", rows=[Row(text=quote, block=cited)] if quote and quote != item.text else []
        ),
        Section(
            title="Kept, and not checked",
            rows=[Row(label=header, text=cell) for header, cell in details.get("kept", {}).items()],
            open=False,
        ),
    ]


def _beside(item: Item) -> Row | None:
    other = item.details.get("other")
    return Row(label=other["id"], text=other["text"]) if other else None


def _choices(item: Item) -> list[Choice]:
    """Word a pair's choices apart. Release 0.1.0 stored the same words for keeping either duplicate."""
    other = keeping_the_other(item.details.get("other", {}).get("id", ""))
    return [other if choice.value == other.value else choice for choice in item.choices]


def _report(report: Report) -> None:
    native = report.native
    with st.container(horizontal=True):
        titles = _METRICS | ({"coverage": "Duties covered"} if "law_map" in native else {})
        if native.get("is_register"):
            # The other shares would count a row that was not checked as a sound one.
            titles = {name: titles[name] for name in ("coverage", "uniqueness")}
            rows = Counter[str](item.status for item in report.items if "rule_type" in item.tags)
            for status, (_, outcome) in _ROW_SIGNS.items():
                st.metric(f"Rows {outcome}", f"{rows[status]:,}", border=True)
        else:
            routed = _DECISIONS.get(native["router_decision"], "None yet")
            waits = native["router_decision"] == "pass" and report.status == "flagged"
            st.metric("Router", f"{routed}, with flags" if waits else routed, border=True)
        for name, title in titles.items():
            if name in report.metrics:  # Reports stored by 0.1.0 don't say how much was checked.
                st.metric(title, wording.percent(report.metrics[name]), border=True)
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("Why", anchor=False)
        markup.bullets([*(native["router_reasons"] or ["No limit was passed."]), *_routing_notes(native)])
    with right:
        st.subheader("What to do", anchor=False)
        markup.bullets(native["remediation_suggestions"])
    st.subheader("Coverage of the document", anchor=False)
    if "law_map" in native:
        _law_map(report)
    elif native["coverage_map"]:
        _coverage_map(report)
    else:
        markup.notice("flagged", _ASK_FOR_SOURCE)
    if native["total_requirements"] and not native.get("is_register"):
        _counts(report)


def _routing_notes(native: dict[str, Any]) -> list[str]:
    notes = []
    if native["failure_type"] != "none" and not native.get("is_register"):
        retry = "Another pass may mend it" if native["is_retryable"] else "It is not retried"
        notes.append(
            f"Severity {native['failure_severity']}, on pass {native['extraction_iteration']}. {retry}."
        )
    if native["gate_decision"]:
        notes.append(f"The pipeline's own gate said: {native['gate_decision']}.")
    return notes


def _coverage_map(report: Report) -> None:
    def tile(chunk: dict[str, Any]) -> Markup:
        count = chunk["requirements"]
        tone = "passed" if count else "flagged" if chunk["obligation"] else "plain"
        shown = Markup('<span class="sr-tile sr-{}" title="{}: {}">{}</span>').format(
            tone, chunk["label"], _CHUNK_STATES[tone], count or ("!" if chunk["obligation"] else "–")
        )
        if chunk["item"] and isinstance(report, StoredReport):
            return markup.link(shown, markup.url("review", report=report.id, state="all", id=chunk["item"]))
        return shown

    chunks = report.native["coverage_map"]
    signs = {"passed": "2", "flagged": "!", "plain": "–"}
    legend = (
        Markup("{} {}").format(markup.badge(tone, signs[tone]), words)
        for tone, words in _CHUNK_STATES.items()
    )
    markup.text(Markup().join(map(tile, chunks)))
    caption = (
        f"{wording.counted(len(chunks), 'chunk')} in reading order, each with its number of requirements"
    )
    markup.text(markup.muted(markup.joined(caption, *legend)))


def _law_map(report: Report) -> None:
    """Show each provision with a duty with the rows that cover it."""
    statuses = {item.id: item.status for item in report.items}

    def linked(id: str, words: str) -> Markup:
        shown = markup.badge(statuses[id], words)
        if isinstance(report, StoredReport):
            return markup.link(shown, markup.url("review", report=report.id, state="all", id=id))
        return shown

    def covered_by(entry: dict[str, Any]) -> Markup:
        if entry["item"]:
            return linked(entry["item"], "No row")
        if entry["counts"] and not entry["rows"]:
            return markup.badge("plain", "No row")
        rows = (linked(id, f"{_ROW_SIGNS[statuses[id]][0]} {id}") for id in entry["rows"][:_ROWS_NAMED])
        more = len(entry["rows"]) - _ROWS_NAMED
        named = Markup(" ").join([*rows, *([f"and {more:,} more"] if more > 0 else [])])
        return named or markup.muted("Left out: it binds others")

    entries = report.native["law_map"]
    markup.text(report.native["coverage_scope"])
    legend = (
        Markup("{} {}").format(markup.badge(tone, sign), words) for tone, (sign, words) in _ROW_SIGNS.items()
    )
    markup.text(
        markup.muted(markup.joined("Each provision with a duty, and the rows that cover it", *legend))
    )
    with st.container(height=440 if len(entries) > 10 else "content"):
        markup.table(
            ["Provision", "Binds", "Covered by"],
            ([entry["label"], ", ".join(entry["binds"]), covered_by(entry)] for entry in entries),
        )


def _counts(report: Report) -> None:
    total = report.native["total_requirements"]
    types = {wording.humanised(name): count for name, count in report.native["requirements_by_type"].items()}
    confidences = [
        item.details["confidence"] for item in report.items if item.details.get("confidence") is not None
    ]
    bands = Counter(min(int(round(confidence * 10, 6)), 9) for confidence in confidences)
    checks = Counter(check for item in report.items for check in {finding.check for finding in item.findings})
    by_type, by_confidence, by_finding = st.columns(3, gap="large")
    with by_type:
        charts.counts(
            f"By type ({total:,} requirements)", dict(Counter(types).most_common(12)), "Requirements"
        )
    with by_confidence:
        shown = {
            f"{band * 10}–{band * 10 + 10}%": bands[band] for band in range(9, min(bands, default=9) - 1, -1)
        }
        charts.counts(f"By the extractor's confidence ({len(confidences):,} give one)", shown, "Requirements")
    with by_finding:
        found = {wording.check_title(report.kind, check): count for check, count in checks.most_common()}
        charts.counts(f"By finding, minor ones too ({len(report.items):,} items)", found, "Items")


VIEW = View(
    noun=lambda item: None if "rule_type" in item.tags else "uncited passage",
    sections=_sections,
    choices=_choices,
    causes={"coverage_low": "chunk_uncovered"},
    stand_ins={
        "quotes": StandIn(
            name="AI's quote",
            notice="This is not the source. No regulation came with the extraction, so these are the AI's "
            "own quotes, and nobody has verified them.",
        )
    },
    beside=_beside,
    report=_report,
    reasons={
        "wrong_figure": "Wrong figure or date",
        "wrong_force": "Must, may or not is wrong",
        "wrong_quote": "Wrong or missing quote",
        "wrong_reference": "Wrong reference or addressee",
        "not_in_source": "The source doesn't say this",
        "no_requirement": "It is no requirement",
    },
    likely_reasons={
        "number_changed": "wrong_figure",
        "modality_changed": "wrong_force",
        "negation_changed": "wrong_force",
        "quote_not_in_source": "wrong_quote",
        "quote_missing": "wrong_quote",
        "reference_not_found": "wrong_reference",
        "reference_elsewhere": "wrong_reference",
        "addressee_changed": "wrong_reference",
        "unsupported": "not_in_source",
        "untestable": "no_requirement",
    },
    legend={"cited": "Its passage", "snippet": "Quote", "suggested": "Suggested", "mismatch": "Differs"},
)
