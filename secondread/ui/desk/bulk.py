"""One verdict or one assignee for everything that the queue's filters match."""

from datetime import timedelta
from typing import Literal

import streamlit as st

from secondread import wording
from secondread.review.people import same_person
from secondread.server.lifespan import server
from secondread.store.database import Database, now
from secondread.store.reviews import bulk
from secondread.store.reviews.history import DONE, Verdict
from secondread.store.reviews.progress import progress_by_reviewer
from secondread.store.reviews.queue import ItemFilter
from secondread.ui.identity import current_person
from secondread.ui.widgets import markup

_VERDICTS: list[Literal["approve", "reject", "defer"]] = ["approve", "reject", "defer"]
_NAMED = 20
_ACTIONS_SEARCHED = 200
_UNDO = "Undo the bulk verdict"


def bulk_buttons(db: Database, wanted: ItemFilter, total: int) -> None:
    if st.button("One verdict for all…"):
        _confirm_verdict(db, bulk.matching_keys(db, wanted))
    if current_person().leads and st.button("Assign…"):
        _assign(db, wanted, total)


def show_outcome(db: Database) -> None:
    """Show the result of this tab's last bulk action."""
    if message := st.session_state.pop("bulk_message", None):
        markup.notice("plain", message)
    if last := st.session_state.get("bulk_result"):
        _show_result(db, *last)


def offer_undo(db: Database) -> None:
    """Offer to undo the reviewer's latest bulk verdict of the last day, unless its result is still shown."""
    if "bulk_result" in st.session_state:
        return
    me = current_person().name
    recent = bulk.latest_bulk_actions(db, _ACTIONS_SEARCHED, since=now() - timedelta(days=1))
    if own := next((one for one in recent if one.standing and same_person(one.reviewer, me)), None):
        with st.container(horizontal=True, vertical_alignment="center"):
            done = f"You {DONE[own.verdict]} {wording.counted(own.items, 'item')} in bulk"
            standing = "" if own.standing == own.items else f" Still standing: {own.standing:,}."
            markup.text(f"{done} at {own.created_at.astimezone():%H:%M}.{standing}")
            undo_button(db, own.batch, _UNDO)


def _show_result(db: Database, verdict: Verdict, result: bulk.BulkResult) -> None:
    done = f"{wording.counted(result.done, 'item')} {DONE[verdict]} in bulk"
    markup.notice("plain", f"{done}, {len(result.skipped):,} skipped.")
    markup.bullets(f"{skipped.id}: {skipped.why}" for skipped in result.skipped[:_NAMED])
    if len(result.skipped) > _NAMED:
        st.caption(f"And {len(result.skipped) - _NAMED:,} more.")
    if result.done:
        undo_button(db, result.batch, _UNDO)


def undo_button(db: Database, batch: int, label: str) -> None:
    if st.button(label, key=f"{label} {batch}"):
        reopened = bulk.undo_bulk(db, current_person(), batch)
        st.session_state.pop("bulk_result", None)
        st.session_state.bulk_message = f"{wording.counted(reopened, 'item')} reopened."
        st.rerun()


@st.dialog("One verdict for all")
def _confirm_verdict(db: Database, keys: list[int]) -> None:
    if len(keys) > bulk.MAX_BULK:
        st.text(f"The limit is {bulk.MAX_BULK:,} items at once. Narrow the filters.")
        return
    counted = wording.counted(len(keys), "item")
    st.text(
        f"The filters match {counted}. Those with a verdict keep it. "
        "The rest are marked as bulk, and this can be undone."
    )
    verdict = st.radio("Verdict", _VERDICTS, format_func=str.capitalize, horizontal=True)
    note = st.text_input("Note", max_chars=2000).strip()
    if st.button(f"{verdict.capitalize()} {counted}", type="primary"):
        result = bulk.bulk_review(db, current_person(), keys, verdict, note or None)
        st.session_state.bulk_result = verdict, result
        st.rerun()


@st.dialog("Assign")
def _assign(db: Database, wanted: ItemFilter, total: int) -> None:
    sign_in = server().sign_in
    names = sign_in.everyone() if sign_in else [reviewer.name for reviewer in progress_by_reviewer(db)]
    name = st.selectbox("To", names, None, placeholder="Nobody", accept_new_options=sign_in is None)
    st.caption("Assigned items are left out of everyone else's way through the queue.")
    if st.button(f"{'Assign' if name else 'Unassign'} {wording.counted(total, 'item')}", type="primary"):
        count = bulk.assign(db, current_person(), wanted, name and name.strip())
        st.session_state.bulk_message = f"{wording.counted(count, 'item')} assigned to {name or 'nobody'}."
        st.rerun()
