"""Questions in the review screen, and a norm's outcome on the report page."""

import streamlit as st

from evaluators.norms.items import WORDS
from evaluators.report import Item, Report
from secondread import wording
from secondread.ui.assess import words
from secondread.ui.view import Row, Section, View
from secondread.ui.widgets import markup


def _sections(item: Item) -> list[Section]:
    details = item.details
    model, person = details.get("model"), details.get("person")
    answers = []
    if person:
        answers.append(Row(label=f"{person['person']}: {WORDS[person['decision']]}", text=person["note"]))
    if model:
        label = f"The model: {WORDS[model['decision']]} ({wording.percent(model['confidence'])} sure)"
        answers.append(Row(label=label, text=model["reasoning"]))
    effect = "This answer alone doesn't decide the outcome."
    if details["decides"]:
        yes, no = (words.OUTCOMES[details[name]].lower() for name in ("if_yes", "if_no"))
        effect = f"This answer decides the outcome. If yes: {yes}. If no: {no}."
    context = [Row(label=entry["label"], text=entry["text"]) for entry in details["context"]]
    if details["help"] or details["articles"]:
        context.insert(0, Row(label=details["articles"], text=details["help"]))
    path = [
        Row(
            label=words.CONDITIONS[step["value"]],
            text=f"{step['label']} ({words.OPERATORS[step['operator']]})",
        )
        for step in details["path"]
    ]
    outcome = Row(label=f"{details['norm']}: {words.OUTCOMES[details['outcome']].lower()}", text=effect)
    return [
        Section(title="Answer", rows=answers),
        Section(title="Outcome", rows=[outcome]),
        Section(title="Legal context", rows=context),
        Section(title="Path from this question to the outcome", rows=path, open=len(path) <= 4),
    ]


def _gist(item: Item) -> str:
    given = item.details.get("person") or item.details.get("model")
    return f"{WORDS[given['decision']]} ({given.get('person', 'the model')})" if given else "No answer"


def _report(report: Report) -> None:
    native, norm = report.native, report.native["norm"]
    tone = words.tone(native["outcome"], norm["type"])
    since = norm["effectiveFrom"] and f"from {wording.calendar_day(norm['effectiveFrom'])}"
    timing, outcome = native.get("timing", {}), native["outcome"]  # The first release stored no timing.
    if timing.get("status") == "spared":
        day = timing["onChangeFrom"] and f" on or after {wording.calendar_day(timing['onChangeFrom'])}"
        outcome, since = "spared", f"binds only if {timing['sparedUntil']}{day or ''}"
    elif outcome != "applies":
        since = None
    with st.container(horizontal=True):
        st.metric(norm["type"].capitalize(), words.OUTCOMES[outcome])
        st.metric("Lowest confidence", wording.percent(native["confidence"]))
    markup.notice(
        "failed" if tone == "failed" else "plain",
        markup.lines(
            markup.joined(norm["title"], norm["articles"], since),
            *([norm["consequence"], markup.muted(norm["notes"])] if native["outcome"] == "applies" else []),
        ),
    )
    if report.status == "passed":
        markup.text("“Passed” means that no answer needs a second look, not that the norm is obeyed.")
    if id := native.get("evaluationId"):
        markup.text(markup.link("Open the whole assessment", markup.url("assess", id=id)))
    if norm["notice"]:
        markup.text(markup.muted(norm["notice"]))


VIEW = View(
    sections=_sections,
    gist=_gist,
    whole_question=(
        "Is this outcome right? Approve confirms it, and Reject records that you dispute it. "
        "Neither changes it: to do that, open a question above and answer it."
    ),
    report=_report,
    reasons={"facts_misread": "The facts are misread", "law_misapplied": "The law is misapplied"},
    legend={"snippet": "Cited by the model", "suggested": "May bear on the question"},
)
