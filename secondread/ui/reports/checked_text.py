"""What the report page shows of every checked text: its standing, sign-off, certificate and metrics."""

from collections.abc import Callable

import streamlit as st

from evaluators.report import Report
from secondread import wording
from secondread.export.names import safe_name
from secondread.review.people import Person
from secondread.server.lifespan import server
from secondread.store.reports.reader import StoredReport
from secondread.texts import statements
from secondread.texts.approval import Approval, SignoffRefusedError, approval_of, relaxed, sign_off
from secondread.texts.certificate import certificate
from secondread.texts.kind import text_kind
from secondread.texts.metrics import MetricLine, not_measured
from secondread.texts.running import checked_text
from secondread.ui.identity import current_person
from secondread.ui.widgets import markup

_GATES = {True: ("passed", "met"), False: ("failed", "missed"), None: ("plain", "open")}


def show_checked_text(report: Report, before_metrics: Callable[[Report], None] = lambda report: None) -> None:
    approval = approval_of(server().db, report.kind, report.id) if isinstance(report, StoredReport) else None
    _standing(report, approval)
    _statements(report)
    decision = report.native["decision"]
    if decision["issues"]:
        st.subheader("Issues and actions", anchor=False)
        markup.table(["Issue", "Action"], zip(decision["issues"], decision["actions"], strict=True))
    before_metrics(report)
    _metrics(text_kind(report.kind).metrics(report))


def _standing(report: Report, approval: Approval | None) -> None:
    decision = report.native["decision"]
    if approval is None:
        markup.notice(
            "plain", ". ".join(filter(None, [decision.get("qualityBadge"), decision["recommendation"]]))
        )
    elif approval.signoff:
        signed = f"Signed off by {approval.signoff.reviewer} on {wording.day(approval.signoff.created_at)}."
        markup.notice("passed", f"May be shown. {signed} {approval.signoff.note or ''}".strip())
    elif approval.may_be_shown:
        markup.notice("flagged" if approval.earlier_checks else "passed", f"May be shown. {approval.reason}")
    else:
        markup.notice("failed" if approval.rejected else "flagged", f"Not to be shown. {approval.reason}")
    # The reason for an approval by the gates names the relaxed ones itself.
    if not (approval and approval.approved_by == "gates") and (
        gates := relaxed(report.kind, decision.get("gatesRelaxed", []))
    ):
        markup.notice("plain", gates)
    name = safe_name(f"certificate-{report.subject}.html")
    with st.container(horizontal=True):
        if approval and approval.may_be_signed:
            with st.popover("Sign off…", type="secondary" if approval.may_be_shown else "primary"):
                _signoff_form(report.kind, approval.report)
        page = certificate(report, approval)
        st.download_button("Download the certificate", page, name, "text/html", on_click="ignore")


def _statements(report: Report) -> None:
    if question := checked_text(report).question:
        markup.text(markup.clamped(f"Question: {question}"))
    markup.text(statements.outcomes(report))
    if advice := statements.advice(report):
        markup.text(markup.disclosure(f"Advice or opinion, shown and not judged ({len(advice):,})", advice))


def _signoff_form(kind: str, report_id: int) -> None:
    with st.form("signoff", border=False):
        noun = text_kind(kind).noun
        markup.text(f"You state that this {noun} may be shown. Your name goes on its certificate.")
        me = current_person()
        reviewer = st.text_input("Your name", me.name, max_chars=200, disabled=me.verified)
        note = st.text_input("Note (optional)", max_chars=400)
        if not st.form_submit_button("Sign off", type="primary"):
            return
        if not reviewer.strip():
            markup.notice("failed", "Type your name to sign.")
            return
        try:
            sign_off(
                server().db,
                kind,
                report_id,
                me if me.verified else Person(name=reviewer),
                note.strip() or None,
            )
        except SignoffRefusedError as error:
            markup.notice("failed", error)
        else:
            st.rerun()


def _metrics(lines: list[MetricLine]) -> None:
    st.subheader("Metrics", anchor=False)
    weighted = any(line.weight for line in lines)
    markup.table(
        ["Metric", ">Result", ">Gate", "", *[">Weight"] * weighted, "What was found"],
        (_metric_row(line, weighted) for line in lines if line.value is not None),
    )
    markup.text(markup.disclosure("Not measured", not_measured(lines)))


def _metric_row(line: MetricLine, weighted: bool) -> list[object]:
    met = line.gate and markup.badge(*_GATES[line.met])
    found = markup.lines(line.found, line.note and markup.muted(line.note))
    return [line.title, line.value, line.gate, met, *[line.weight] * weighted, found]
