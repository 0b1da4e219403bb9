"""The Settings page's section for the firm's own yes/no questions."""

from typing import Any

import streamlit as st

from evaluators.firm.rules import Rubric
from evaluators.registry import EVALUATORS
from evaluators.report import SEVERITIES
from secondread import wording
from secondread.settings.firm_rules import FirmRules
from secondread.ui.identity import current_person
from secondread.ui.settings.entries import offer_removal, origin, saving
from secondread.ui.widgets import markup

_ABOUT = {"item": "Each item", "output": "The whole output"}
_NEW = Rubric.model_construct(title="", question="")


def show_rubrics(settings: FirmRules) -> None:
    markup.text(
        "Each question is a check of its own, which the llm judge answers. Under another judge, the report "
        "says that it was not checked."
    )
    rubrics = {rubric.title: rubric for rubric in settings.current.rubrics}
    form, listed = st.columns(2, gap="large")
    with form:
        title = None
        if rubrics:
            title = st.selectbox("Question to change", list(rubrics), None, placeholder="A new question")
        start = rubrics[title] if title else _NEW
        with st.form(f"rubric {hash(repr([start, rubrics]))}", border=False):
            fields = _ask(start)
            if st.form_submit_button("Save the question", type="primary"):
                with saving("The question is saved."):
                    settings.set_rubric(current_person(), fields)
    with listed:
        if not rubrics:
            markup.text(markup.muted("There are no questions yet."))
            return
        markup.table(
            ["Question", "Asked of", "Set in"],
            ([*_described(one), origin(settings, "rubrics", one.title)] for one in rubrics.values()),
        )
        offer_removal(settings, "rubrics", "Question to remove")


def _ask(start: Rubric) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "title": st.text_input(
            "Title of its flags",
            start.title,
            80,
            placeholder="Such as No owner named",
            disabled=bool(start.title),
        ).strip(),
        "question": st.text_input(
            "Question", start.question, 1000, placeholder="Such as Does it say who must act?"
        ),
    }
    with st.container(horizontal=True):
        about, answers = list(_ABOUT), ["yes", "no"]
        fields["about"] = st.selectbox("Asked of", about, about.index(start.about), _ABOUT.__getitem__)
        fields["expect"] = st.selectbox("Right answer", answers, answers.index(start.expect), str.capitalize)
        fields["severity"] = st.selectbox(
            "Severity if not", SEVERITIES, SEVERITIES.index(start.severity), str.capitalize
        )
    kinds = [kind for kind in start.kinds if kind in EVALUATORS]
    fields["kinds"] = st.multiselect(
        "Kinds", list(EVALUATORS), kinds, wording.humanised, placeholder="All kinds"
    )
    return fields


def _described(rubric: Rubric) -> list[object]:
    expected = markup.muted(f"Right answer: {rubric.expect}. Otherwise: {rubric.severity}.")
    title = rubric.title != rubric.question and markup.badge("plain", rubric.title)
    kinds = ", ".join(map(wording.humanised, rubric.kinds)) or "All kinds"
    return [
        markup.lines(title, rubric.question, expected),
        markup.lines(_ABOUT[rubric.about], markup.muted(kinds)),
    ]
