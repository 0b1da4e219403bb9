"""The Settings page's section for spot checks and second opinions."""

import streamlit as st

from secondread.settings.firm_rules import FirmRules
from secondread.store.settings import REVIEW
from secondread.ui.identity import current_person
from secondread.ui.settings.entries import saving
from secondread.ui.widgets import markup


def show_sampling(settings: FirmRules) -> None:
    markup.text(
        "Spot checks measure the errors that no check flags, and are drawn when a report is stored. Second "
        "opinions measure how far reviewers agree, and are drawn when a verdict is given."
    )
    policy, saved = settings.policy, settings.saved.get(REVIEW, {})
    with st.columns(2, gap="large")[0]:
        with st.form(f"sampling {policy!r}", border=False):
            spot_checks = _share("Spot checks, in percent of unflagged items", policy.spot_checks)
            second_opinions = _share("Second opinions, in percent of verdicts", policy.second_opinions)
            if st.form_submit_button("Save the shares", type="primary"):
                with saving("The shares are saved."):
                    settings.set_sampling(current_person(), spot_checks, second_opinions)
        if saved and st.button("Use the configuration's again", type="tertiary"):
            with saving("The configuration's shares hold again."):
                settings.remove(current_person(), REVIEW, *saved)


def _share(label: str, now: float) -> float:
    return round(st.number_input(label, 0.0, 100.0, round(100.0 * now, 6), 1.0, "%g") / 100, 8)
