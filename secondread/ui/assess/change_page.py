"""The forms that correct, copy or delete an assessment, or make it again."""

from contextlib import suppress

import streamlit as st

from evaluators.errors import InputError
from evaluators.norms.guide import Guide
from secondread import norms, wording
from secondread.config import Config
from secondread.errors import NotFoundError
from secondread.norms import Assessment
from secondread.norms.case_fields import case_from, description_of
from secondread.norms.changes import answers_to_keep
from secondread.store.database import Database
from secondread.ui.assess.forms import TITLE_CHARACTERS, go_to, id_for_new
from secondread.ui.assess.pack_choice import ask_day, ask_norms, ask_pack
from secondread.ui.identity import current_person
from secondread.ui.widgets import markup

_COPY = " (copy)"


def show_correct(db: Database, config: Config, assessment: Assessment) -> None:
    st.subheader("Correct the title, the description or the day", anchor=False)
    again = " If the description changes, the model is asked again." if assessment.model else ""
    markup.text(f"People's answers are kept, so check those that the change bears on.{again}")
    with st.form("correct", border=False):
        title, description = _ask_case(assessment.case.title, description_of(assessment.case))
        as_of = ask_day(assessment.as_of)
        if not st.form_submit_button("Save", type="primary"):
            return
    try:
        norms.correct(db, config, current_person(), assessment.id, case_from(title, description), as_of)
    except InputError as error:
        markup.notice("failed", error)
    else:
        go_to(assessment.id)


def show_copy(db: Database, config: Config, assessment: Assessment) -> None:
    st.subheader("Copy this assessment", anchor=False)
    markup.text("The copy has the same norms and the same judge. This assessment stays as it is.")
    with st.form("copy", border=False):
        proposed = assessment.case.title[: TITLE_CHARACTERS - len(_COPY)] + _COPY
        title, description = _ask_case(proposed, description_of(assessment.case))
        as_of = ask_day(assessment.as_of)
        answers = st.checkbox("Keep people's answers", True)
        sent = st.form_submit_button("Make the copy", type="primary")
    id = id_for_new(sent)
    if not sent:
        return
    try:
        case = case_from(title, description)
        norms.copy(db, config, current_person(), assessment.id, case, id, answers, as_of)
    except InputError as error:
        markup.notice("failed", error)
    else:
        go_to(id)


def show_again(db: Database, config: Config, assessment: Assessment) -> None:
    st.subheader("Make this assessment again", anchor=False)
    markup.text("The new one has the same use case and the same judge. This assessment stays as it is.")
    if (pack := ask_pack()) is None:
        return
    norm_ids, as_of = ask_norms(pack), ask_day()
    answers = answers_to_keep(assessment, Guide(pack.about, [pack.trees[id] for id in norm_ids]))
    markup.text(f"Kept, as the question is the same: {wording.counted(len(answers.kept), 'answer')}.")
    dropped = [assessment.questions[key].prompt for key in answers.dropped]
    why = f"Not kept, as the question has changed or is gone: {wording.counted(len(dropped), 'answer')}"
    markup.text(markup.disclosure(why, dropped))
    sent = st.button("Make it again", type="primary")
    id = id_for_new(sent)
    if not sent:
        return
    try:
        norms.make_again(db, config, current_person(), assessment.id, pack, norm_ids, as_of, id)
    except InputError as error:
        markup.notice("failed", error)
    else:
        go_to(id)


def show_delete(db: Database, config: Config, assessment: Assessment) -> None:
    current_person().require_lead("delete an assessment")
    st.subheader("Delete this assessment", anchor=False)
    answers = wording.counted(sum(map(assessment.sheet.answered, assessment.questions)), "answer")
    markup.text(
        f"This deletes the use case for good, with its {answers}, its reports in the run "
        f"“{assessment.record.run}” and the verdicts on them. Copies, and verdicts that were carried to "
        "other reports, stay. The audit trail records who deleted it."
    )
    if st.button("Delete for good", type="primary"):
        st.session_state.deleted_assessment = assessment.id
        with suppress(NotFoundError):  # The first half of a double click was quicker.
            norms.delete(db, current_person(), assessment.id)
        st.toast("The assessment was deleted.")
        go_to(None)


def _ask_case(title: str, description: str) -> tuple[str, str]:
    return (
        st.text_input("Title", title, max_chars=TITLE_CHARACTERS),
        st.text_area("Use case", description, height=200),
    )


CHANGES = {"correct": show_correct, "copy": show_copy, "make-again": show_again, "delete": show_delete}
"""The forms, by their name in the address."""
