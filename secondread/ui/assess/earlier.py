"""The list of earlier assessments, with their outcomes."""

import streamlit as st

from secondread import wording
from secondread.norms.groups import PLURALS
from secondread.norms.overview import Overview, State, overviews
from secondread.store.database import Database
from secondread.ui.widgets import markup

_LISTED = 30
_STATES: dict[State, tuple[str, str]] = {
    "asking": ("plain", "model answering"),
    "stopped": ("incomplete", "stopped"),
    "questions_open": ("flagged", "questions open"),
    "facts_missing": ("flagged", "facts missing"),
    "finished": ("plain", "finished"),
}


def show_earlier(db: Database) -> None:
    listed = overviews(db, "", _LISTED + 1)
    if not listed:
        return
    st.subheader("Earlier assessments", anchor=False)
    if len(listed) > _LISTED:
        search = st.text_input("Find one by its title").strip()
        listed = overviews(db, search, _LISTED) if search else listed[:_LISTED]
    markup.table(
        ["Use case", "State", "Outcomes", ">Answers", "Last change"],
        (
            [
                markup.link(one.record.title, markup.url("assess", id=one.record.id)),
                markup.badge(*_STATES[one.state]),
                _outcomes(one),
                f"{one.record.answered:,}",
                wording.day(one.record.updated_at),
            ]
            for one in listed
        ),
    )


def _outcomes(one: Overview) -> object:
    parts: list[object] = [markup.badge("flagged", "older law")] if one.older_law else []
    for type, plural in PLURALS.items():
        if count := one.applying[type]:
            said = f"{count:,} {type} applies" if count == 1 else f"{count:,} {plural} apply"
            said += f" ({one.later[type]:,} not yet)" if one.later[type] else ""
            parts.append(markup.badge("failed", said) if type == "prohibition" else said)
    if one.spared:
        parts.append(f"{one.spared:,} spared for now")
    if one.undetermined:
        parts.append(f"{wording.counted(one.undetermined, 'norm')} undetermined")
    if count := one.not_applying:
        parts.append(
            markup.muted(f"{wording.counted(count, 'norm')} {'does' if count == 1 else 'do'} not apply")
        )
    return markup.joined(*parts)
