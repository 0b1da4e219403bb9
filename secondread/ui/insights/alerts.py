"""The alerts on the first page."""

from collections.abc import Sequence

import streamlit as st

from secondread import wording
from secondread.monitoring.alerts import path, sentence
from secondread.monitoring.cases import AlertCase
from secondread.store.alerts import Alert, dismiss
from secondread.store.database import Database
from secondread.ui.identity import current_person
from secondread.ui.insights import parts
from secondread.ui.widgets import markup


def show_alerts(db: Database, cases: Sequence[AlertCase], shown: int, more: str) -> None:
    """Show a notice for each of the first cases. The rest are folded, and counted as `more`."""
    for case in cases[:shown]:
        stuck = next((alert for alert in case.alerts if alert.failure), None)
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            parts.answer(
                "failed" if case.still_worse else "passed" if case.mended else "flagged",
                "Mended:" if case.mended else "Alert:",
                _told(case),
                stuck and markup.muted(_undelivered(stuck)),
            )
            _dismiss_button(db, "Dismiss", [case])
    if rest := cases[shown:]:
        with st.expander(wording.counted(len(rest), more)):
            markup.bullets(map(_told, rest))
            _dismiss_button(db, "Dismiss these", rest)


def _dismiss_button(db: Database, label: str, cases: Sequence[AlertCase]) -> None:
    ids = [alert.id for case in cases for alert in case.alerts]
    st.button(label, key=f"dismiss {ids[0]}", on_click=dismiss, args=(db, current_person(), ids))


def _told(case: AlertCase) -> object:
    """Tell of the drop, unless it has ended and only critical reports are left."""
    if case.drop and (case.still_worse or case.mended):
        critical = case.still_worse and case.critical - case.critical_mended
        said = [
            sentence(case.drop),
            critical and f"{wording.counted(critical, 'critical report')}.",
            case.recovered_in and f"“{case.recovered_in}” made up for it.",
        ]
        return parts.spaced(*said, markup.link("See what changed", path(case.drop)))
    alert = next(alert for alert in case.alerts if alert.type == "critical")
    some = "them" if case.critical > 1 else "it"
    return parts.spaced(
        sentence(alert.model_copy(update={"details": {"reports": case.critical}})),
        case.critical_mended
        and f"A later run has mended {some if case.mended else f'{case.critical_mended:,} of them'}.",
        markup.link("See the reports", path(alert)),
    )


def _undelivered(alert: Alert) -> str:
    then = "It will be tried again." if alert.delivery == "waiting" else "It was given up."
    return f"The webhook didn't take this: {alert.failure}. {then}"
