"""Choosing the judge on a page, and saying how far it can be trusted."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from evaluators.errors import InputError
from evaluators.judges import Judge, make_judge
from evaluators.judges.calibration.outcomes import measured_outcomes
from secondread.config import Config, with_judge
from secondread.server.lifespan import server
from secondread.ui.identity import current_person
from secondread.ui.widgets import markup

_JUDGES = {
    "local": "Reads for meaning, with models on this machine. They download once.",
    "rules": "Compares words and figures. Instant, but checks much less.",
    "llm": "Asks a language model on a server of your choice.",
}
_GET_LOCAL = (
    "The local judge, which reads for meaning and keeps all text on this machine, is not installed. "
    "To get it, run pip install '.[local]' in the project's folder, and start Second Read again."
)


def choose_judge(
    config: Config, offered: Mapping[str, str] = _JUDGES, used: Mapping[str, Any] | None = None, key: str = ""
) -> tuple[Judge, Config] | None:
    """Offer the judges and say where text will go. None, with the reason shown, for an unusable choice.

    The judge and the model in a report's settings, `used`, are proposed before the configuration's.
    """
    earlier = (used or {}).get("judge") or {}
    configured = earlier or config.get("judge") or {}
    names = [name for name in offered if name != "local" or _has_local()]
    first = names.index(configured["name"]) if configured.get("name") in names else 0
    captions = [offered[name] for name in names]
    name = st.radio(
        "Judge", names, first, captions=captions, horizontal=True, key=(key and f"{key} judge") or None
    )
    if len(names) < len(offered):
        markup.text(markup.muted(_GET_LOCAL))
    model = None
    if name == "llm":
        settings = server().model_server
        if settings.current is None:
            _point_to_settings()
            return None
        if not settings.saved:
            proposed = earlier.get("model") or settings.current.model
            model = st.text_input("Model", proposed, key=(key and f"{key} model") or None).strip()
    chosen = with_judge(config, name, model)
    try:
        judge = make_judge(settings=chosen)
    except InputError as error:
        markup.notice("failed", error)
        return None
    if not judge.destination:
        markup.text(markup.muted("No text leaves this machine."))
        return judge, chosen
    where = f"Passages of your documents will be sent to {judge.destination}"
    markup.notice("flagged", f"{where}, for the model {judge.settings['model']}.")
    return (judge, chosen) if _was_shown(judge.destination, key) else None


def _has_local() -> bool:
    try:
        make_judge("local")  # This loads no model.
    except InputError:
        return False
    return True


def _point_to_settings() -> None:
    way = "A lead can do that under Settings."
    if current_person().leads:
        way = markup.link("Set one up under Settings.", markup.url("settings"))
    markup.notice("plain", markup.lines("No model server is set up yet.", way))


def _was_shown(destination: str, key: str) -> bool:
    """Say whether the user has seen this address. A lead may change it while another's page is open."""
    if st.session_state.setdefault("shown_destination", destination) == destination:
        return True
    st.button(
        "The server has changed: use this one",
        key=f"{key} changed server",
        on_click=st.session_state.update,
        kwargs={"shown_destination": destination},
    )
    return False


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
