"""The parts of the Team page."""

from typing import get_args

import streamlit as st

from evaluators.errors import InputError
from secondread import wording
from secondread.review.leases import Leases
from secondread.review.people import Role, name_key
from secondread.store import tokens
from secondread.store.database import Database
from secondread.store.reviews.bulk import latest_bulk_actions
from secondread.store.reviews.progress import ReviewerProgress, progress_by_reviewer
from secondread.store.reviews.queue import ItemFilter, count_items
from secondread.ui.desk.bulk import undo_button
from secondread.ui.frame import button_to
from secondread.ui.identity import current_person
from secondread.ui.widgets import markup


def show_second_opinions(db: Database) -> None:
    awaited, disputed = (count_items(db, ItemFilter(state=state)) for state in ("second", "disputed"))
    policy = db.policy
    markup.text(
        f"{wording.percent(policy.spot_checks)} of unflagged items are queued as spot checks, and "
        f"{wording.percent(policy.second_opinions)} of verdicts get a blind second opinion "
        f"({awaited:,} awaited). Both are set under Settings."
    )
    if disputed:
        button_to("review", f"Settle {wording.counted(disputed, 'disagreement')}", state="disputed")


def show_progress(db: Database, leases: Leases) -> None:
    working = {name_key(name): ReviewerProgress(name=name) for name in leases.holders().values()}
    people = working | {name_key(one.name): one for one in progress_by_reviewer(db)}
    if not people:
        markup.notice("plain", "Nobody has given a verdict yet. Items can be assigned from the Queue.")
        return

    def assigned(one: ReviewerProgress) -> object:
        left = markup.link(f"{one.waiting:,} of {one.assigned:,}", markup.url("queue", assignee=one.name))
        return left if one.assigned else "–"

    markup.table(
        [
            "Reviewer",
            ">Approved",
            ">Rejected",
            ">Of those, overruled",
            ">In bulk",
            ">Last 24 hours",
            ">Assigned, still open",
            "Last verdict",
        ],
        (
            [
                markup.joined(one.name, markup.badge("passed", "reviewing now") if key in working else ""),
                *(f"{n:,}" for n in (one.approved, one.rejected, one.overruled, one.in_bulk, one.last_day)),
                assigned(one),
                wording.day(one.last_seen) if one.last_seen else "–",
            ]
            for key, one in people.items()
        ),
    )


def show_bulk_actions(db: Database) -> None:
    actions = latest_bulk_actions(db)
    if not actions:
        markup.notice("plain", "No bulk verdict has been given. That is done from the Queue.")
    for action in actions:
        with st.container(horizontal=True, vertical_alignment="center"):
            items = wording.counted(action.items, "item")
            counts = f"{action.verdict} {items}, {action.standing:,} still standing"
            markup.text(markup.joined(wording.day(action.created_at), action.reviewer, counts))
            if action.standing:
                undo_button(db, action.batch, "Undo")


def show_tokens(db: Database, needed: bool) -> None:
    me = current_person()
    if not needed:
        markup.notice("plain", "Sign-in is off, so the API needs no token.")
    with (
        st.form("token", clear_on_submit=True, border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        name = st.text_input("What the token is for", max_chars=100)
        role = st.selectbox("Role", get_args(Role))
        asked = st.form_submit_button("Make a token")
    if asked:
        try:
            secret = tokens.create_token(db, tokens.TokenRequest.of(me, name, role))
        except InputError as error:
            markup.notice("failed", error)
        else:
            st.text("Copy it now. It can't be shown again.")
            st.code(secret, language=None)
    for number, token in enumerate(tokens.list_tokens(db, me)):
        with st.container(horizontal=True, vertical_alignment="center"):
            made = markup.muted(f"made by {token.created_by}, {wording.day(token.created_at)}")
            markup.text(
                markup.joined(
                    token.name, token.role, made, markup.badge("plain", "revoked") if token.revoked_at else ""
                )
            )
            if not token.revoked_at:
                request = tokens.TokenRequest(by=me, name=token.name)
                st.button("Revoke", key=f"revoke {number}", on_click=tokens.revoke_token, args=(db, request))
