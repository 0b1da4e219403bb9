"""Choosing the judge on a page, and saying how far it can be trusted."""

import os
from collections.abc import Mapping

import streamlit as st

from evaluators.errors import InputError
from evaluators.judges import Judge, make_judge
from evaluators.judges.calibration.outcomes import measured_outcomes
from secondread.config import Config, with_judge
from secondread.ui.widgets import markup

_JUDGES = {
    "rules": "Compares words and figures. Instant.",
    "local": "Also reads for meaning, with models on this machine. Slower.",
    "llm": "Asks a language model on a server of your choice.",
}


def choose_judge(config: Config, offered: Mapping[str, str] = _JUDGES) -> tuple[Judge, Config] | None:
    """Says where the text will go. None, with the reason shown, while the choice can't be used."""
    configured = config.get("judge") or {}
    names = list(offered)
    first = names.index(configured["name"]) if configured.get("name") in names else 0
    name = st.radio("Judge", names, first, captions=list(offered.values()), horizontal=True)
    model = None
    if name == "llm":
        model = st.text_input(
            "Model", configured.get("model") or os.environ.get("SECONDREAD_MODEL", "")
        ).strip()
    chosen = with_judge(config, name, model)
    try:
        judge = make_judge(settings=chosen)
    except InputError as error:
        markup.notice("failed", error)
        return None
    if judge.destination:
        markup.notice("flagged", f"Passages of your documents will be sent to {judge.destination}")
    else:
        markup.text(markup.muted("No text leaves this machine."))
    return judge, chosen


def show_trust(judge_name: str) -> None:
    measured = measured_outcomes(judge_name)
    computed = "Ids, quotes, figures and totals are computed. Only what needs reading is left to the judge."
    if not measured:
        with st.expander("How far to trust this judge: its accuracy has not been measured"):
            markup.text(
                f"{computed} To measure your model on claims of your own, run “secondread calibrate”."
            )
        return
    sides = {"Faithful": measured.faithful, "With a fault": measured.faulty}
    unchecked = sum(side.unchecked for side in sides.values()) / sum(side.total for side in sides.values())
    with st.expander(
        f"How far to trust this judge: it leaves {unchecked:.0%} of freely worded statements unchecked"
    ):
        markup.text(
            f"{computed} These figures are for freely worded statements on laws, judgments and contracts, "
            "which a model wrote and labelled. They were not measured on your documents."
        )
        markup.table(
            ["Statements", ">Backed", ">Flagged", ">Not checked"],
            ([name, side.backed, side.flagged, side.unchecked] for name, side in sides.items()),
        )
