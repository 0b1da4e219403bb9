"""The Settings page's section in which a lead turns a check off or sets its severity."""

import streamlit as st

from evaluators.firm.check_names import rules_for, settable_checks, split_name
from evaluators.registry import EVALUATORS
from secondread import wording
from secondread.settings.firm_rules import FirmRules
from secondread.ui.identity import current_person
from secondread.ui.settings.entries import offer_removal, origin, saving
from secondread.ui.widgets import markup

_SETTINGS = {
    "off": "Off",
    "low": "Low",
    "medium": "Medium",
    "high": "High",
    "critical": "Critical",
    "on": "As built in",
}


def show_checks(settings: FirmRules) -> None:
    markup.text(
        "A check that is off or low flags nothing. What only it had flagged becomes “not checked”, and never "
        "backed. A change holds for what is evaluated from now on; stored reports stay as they are."
    )
    rules = settings.current
    offered = {
        f"{kind}.{check}": _title(f"{kind}.{check}")
        for kind, evaluator in EVALUATORS.items()
        for check in settable_checks(evaluator, rules)
    }
    names, linked = sorted(offered, key=offered.__getitem__), st.query_params.get("check")
    form, listed = st.columns(2, gap="large")
    with form:
        first = names.index(linked) if linked in offered else None
        name = st.selectbox("Check", names, first, offered.__getitem__, placeholder="Choose or type its name")
        if name:
            kind, _, check = name.partition(".")
            now = rules_for(EVALUATORS[kind], rules).checks.get(check, "on")
            options = list(_SETTINGS)
            chosen = st.radio(
                "Severity",
                options,
                options.index(now),
                _SETTINGS.__getitem__,
                key=name + now,
                horizontal=True,
            )
            if st.button("Save the check", type="primary"):
                with saving("The check is saved."):
                    settings.set_check(current_person(), kind, check, chosen)
    with listed:
        if not rules.checks:
            markup.text(markup.muted("Every check is as built in."))
            return
        markup.table(
            ["Check", "Is", "Set in"],
            ([_title(n), _SETTINGS[to], origin(settings, "checks", n)] for n, to in rules.checks.items()),
        )
        offer_removal(settings, "checks", "Setting to remove", _title)


def _title(name: str) -> str:
    kind, check = split_name(name)
    owner = kind or next((own for own, evaluator in EVALUATORS.items() if check in evaluator.checks), "")
    return f"{wording.humanised(kind) if kind else 'All kinds'}: {wording.check_title(owner, check)}"
