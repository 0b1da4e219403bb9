"""Filters whose values live in the URL, so that a view can be reloaded and shared."""

from collections import Counter
from collections.abc import Callable, Mapping

import streamlit as st

from evaluators.errors import validated
from evaluators.registry import EVALUATORS
from evaluators.report import digest
from secondread import wording
from secondread.store.database import Database
from secondread.store.reports.runs import list_runs
from secondread.store.reviews.queue import ItemFilter, tag_values
from secondread.store.stats.flags import firm_checks
from secondread.ui.identity import current_person

_STATES = {
    "pending": "Waiting",
    "deferred": "Deferred",
    "second": "Awaiting a second opinion",
    "disputed": "Disputed",
    "approved": "Approved",
    "rejected": "Rejected",
    "all": "All, flagged or not",
}
_SEVERITIES = {"": "Any", "low": "Low findings too", "high": "High or critical", "critical": "Critical"}
_QUEUED_AS = {"flagged": "Flagged", "unchecked": "Not checked", "spot_check": "Spot check"}
_ORDERS = {"subject": "By document", "risk": "By risk alone"}
_FOLDED = ("kind", "check", "severity", "why", "language", "court", "rule_type", "assignee")


def select(label: str, name: str, options: Mapping[str, str]) -> str:
    """Draw a select box that keeps its value in the URL. The first option is the default."""
    default, offered = next(iter(options)), f"offered {label} {name} {st.context.url}"
    value = st.query_params.get(name) or default
    if value not in options and st.session_state.get(offered) == value:  # Another choice has ruled it out.
        st.query_params.pop(name, None)
        value = default
    st.session_state[offered] = value if value in options else None
    # A link may ask for a value that isn't offered. Showing it explains why nothing matches.
    shown = _told_apart({**options, value: options.get(value, value)})
    # The browser answers with an option's words. A box with other options is a new one, or the words of
    # an option that is gone would be taken for a choice.
    key = f"{name}={value} {digest(list(shown.items()))}"
    index = list(shown).index(value)
    st.selectbox(label, list(shown), index, shown.__getitem__, key=key, on_change=_keep(name, key, default))
    return value


def _told_apart(options: Mapping[str, str]) -> dict[str, str]:
    """Add its value to each option that reads like another, since only the last could be chosen."""
    uses = Counter(options.values())
    return {
        value: f"{words} ({value.replace('_', ' ')})" if value and uses[words] > 1 else words
        for value, words in options.items()
    }


def search(label: str, name: str, placeholder: str) -> str:
    value = st.query_params.get(name, "")
    key = f"{name}={value}"
    st.text_input(label, value, key=key, placeholder=placeholder, on_change=_keep(name, key, ""))
    return value


def _keep(name: str, key: str, default: str) -> Callable[[], None]:
    def keep() -> None:
        st.query_params.pop("after", None)
        if (value := st.session_state.pop(key)) == default:
            st.query_params.pop(name, None)
        else:
            st.query_params[name] = value

    return keep


def select_run(db: Database) -> str:
    return select("Run", "run", {"": "All runs"} | {run.label: run.label for run in list_runs(db)})


def select_kind() -> str:
    return select("Kind", "kind", {"": "All kinds"} | {kind: wording.humanised(kind) for kind in EVALUATORS})


def item_filter_in_url() -> ItemFilter:
    given = {name: value for name, value in st.query_params.items() if value}
    return validated(ItemFilter, {"order": "subject", **given}, "the link's filter")


def item_filters(db: Database) -> ItemFilter:
    """Draw the queue's three main filters, and the rest in a fold that is open while one of them is set."""
    with st.container(horizontal=True):
        select("State", "state", _STATES)
        select_run(db)
        search("Search", "search", "Words, an id or an ECLI")
    wanted = item_filter_in_url()
    is_set = wanted.order != "subject" or any(getattr(wanted, name) for name in _FOLDED)
    with st.expander("More filters", expanded=is_set):
        _further_filters(db)
    return item_filter_in_url()  # Drawing them drops a value that another has ruled out.


def _further_filters(db: Database) -> None:
    tags = tag_values(db)
    with st.container(horizontal=True):
        kind = select_kind()
        checks = {
            c: title for e in EVALUATORS.values() if kind in ("", e.kind) for c, title in e.checks.items()
        }
        checks |= {check: wording.check_title(kind, check) for check in firm_checks(db, kind or None)}
        select("Check", "check", {"": "All checks"} | checks)
        select("Severity", "severity", _SEVERITIES)
        select("Queued as", "why", {"": "Anything"} | _QUEUED_AS)
    with st.container(horizontal=True):
        select(
            "Language", "language", {"": "All"} | {code: code.upper() for code in tags.get("language", [])}
        )
        for name in ("court", "rule_type"):
            if name in tags:
                select(wording.humanised(name), name, {"": "All"} | {value: value for value in tags[name]})
        select("Assigned to", "assignee", {"": "Anyone", current_person().name: "Me"})
        select("Order", "order", _ORDERS)
