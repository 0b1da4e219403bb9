"""The Settings page's section for abbreviations and house terms."""

import streamlit as st

from secondread.settings.firm_rules import FirmRules
from secondread.ui.identity import current_person
from secondread.ui.settings.entries import offer_removal, origin, saving
from secondread.ui.widgets import markup


def show_glossary(settings: FirmRules) -> None:
    markup.text(
        "A term and what it stands for are taken to be the same, under every judge. Abbreviations that a "
        "source or an output defines are found by themselves."
    )
    terms = settings.current.glossary
    form, listed = st.columns(2, gap="large")
    with form, st.form(f"term {hash(tuple(terms.items()))}", border=False):
        term = st.text_input("Term", max_chars=80, placeholder="Such as RTO")
        meaning = st.text_input("Stands for", max_chars=200, placeholder="Such as recovery time objective")
        if st.form_submit_button("Save the term", type="primary"):
            with saving("The term is saved."):
                settings.set_term(current_person(), term, meaning)
    with listed:
        if not terms:
            markup.text(markup.muted("The glossary is empty."))
            return
        offer_removal(settings, "glossary", "Term to remove")
        markup.table(
            ["Term", "Stands for", "Set in"],
            ([term, meaning, origin(settings, "glossary", term)] for term, meaning in terms.items()),
        )
