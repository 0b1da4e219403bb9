"""The parts of the Team page."""

import json
from functools import partial

import streamlit as st

from evaluators.errors import validated
from secondread import wording
from secondread.review.leases import Leases
from secondread.review.people import name_key
from secondread.store import tokens
from secondread.store.audit.trail import AuditEntry, latest_entries
from secondread.store.audit.verification import verify
from secondread.store.database import Database
from secondread.store.reviews.bulk import latest_bulk_actions
from secondread.store.reviews.progress import ReviewerProgress, progress_by_reviewer
from secondread.store.reviews.queue import ItemFilter, blind_items, count_items
from secondread.ui.desk.bulk import undo_button
from secondread.ui.frame import button_to
from secondread.ui.identity import current_person
from secondread.ui.upload.settings import settings_line
from secondread.ui.widgets import markup
from secondread.ui.widgets.paging import paged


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
            ">In bulk",
            ">Last 24 hours",
            ">Assigned, still open",
            "Last verdict",
        ],
        (
            [
                markup.joined(one.name, markup.badge("passed", "reviewing now") if key in working else ""),
                *(f"{count:,}" for count in (one.approved, one.rejected, one.in_bulk, one.last_day)),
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


def show_audit(db: Database) -> None:
    if st.button("Verify the trail"):
        with st.spinner("Checking every entry"):
            result = verify(db, None)
        entries = wording.counted(result.entries, "entry")
        sound = f"Sound, with {entries}. Keep this head elsewhere: {result.head}"
        markup.notice("failed" if result.problem else "passed", result.problem or sound)
    if not paged(partial(latest_entries, db), partial(_audit_table, db), lambda entry: entry.number):
        markup.notice("plain", "The trail starts with the first verdict.")


def _audit_table(db: Database, entries: list[AuditEntry]) -> None:
    about = {entry.number: json.loads(entry.details) for entry in entries}
    blind = blind_items(db, [one["item"] for one in about.values() if "review" in one], current_person().name)

    def what(entry: AuditEntry) -> object:
        details = about[entry.number]
        if "review" in details:
            key = details["item"]
            address = markup.url("review", item=key)
            if key in blind:
                hidden = markup.muted("verdict hidden until the second opinion")
                return markup.joined(markup.link(f"item {key}", address), hidden)
            return markup.link(f"{details['verdict']} item {key}", address)
        if "section" in details:
            return markup.joined(details["section"], settings_line(details["values"]))
        return ", ".join(f"{name}: {value}" for name, value in details.items() if len(str(value)) < 60)

    markup.table(
        [">Entry", "When (UTC)", "Who", "Action", "On"],
        (
            [
                entry.number,
                f"{entry.created_at:%Y-%m-%d %H:%M:%S}",
                markup.joined(entry.actor, "" if entry.verified else markup.muted("unverified")),
                entry.action,
                what(entry),
            ]
            for entry in entries
        ),
    )


def show_tokens(db: Database, needed: bool) -> None:
    me = current_person()
    if not needed:
        markup.notice("plain", "Sign-in is off, so the API needs no token.")
    with (
        st.form("token", clear_on_submit=True, border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        name = st.text_input("What the token is for", max_chars=100)
        role = st.selectbox("Role", ["reviewer", "lead"])
        asked = st.form_submit_button("Make a token")
    if asked:
        secret = tokens.create_token(
            db, validated(tokens.TokenRequest, {"by": me, "name": name, "role": role})
        )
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
