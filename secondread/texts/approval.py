"""Decides whether a checked text may be shown or signed off. Both follow from the reviews whenever asked."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, Field

from secondread.review.people import Person
from secondread.store.database import Database, Row, Session
from secondread.store.reviews.history import Standing, histories
from secondread.store.texts import signoffs
from secondread.store.texts.signoffs import Signoff
from secondread.texts.kind import text_kind
from secondread.wording import counted, item_noun

_UNSETTLED = ("second", "disputed")
EARLIER_CHECKS = (
    "Earlier, weaker checks approved it. They could pass statements that the source doesn't back, "
    "so evaluate it again before you rely on that."
)


class Approval(BaseModel):
    report: int
    subject: str
    text_sha256: str = Field(description="Of the text that was checked, in UTF-8. Compare it with yours.")
    may_be_shown: bool
    approved_by: Literal["gates", "person"] | None
    reason: str
    waiting: int = Field(
        description="Flagged, unchecked, deferred or disputed items without a settled verdict."
    )
    rejected: list[str] = Field(description="The ids of rejected items.")
    may_be_signed: bool
    signoff: Signoff | None = Field(description="Null unless it still stands.")
    backed: int | None = Field(description="How many statements are. Null where `earlier_checks` is true.")
    flagged: int
    unchecked: int
    open_statements: list[str] = Field(
        description="The ids of those neither backed nor approved by a person."
    )
    gates_relaxed: list[str] = Field(description="The gates that the settings put under their defaults.")
    earlier_checks: bool = Field(description="Weaker checks of an earlier release made the report.")


class SignoffRefusedError(Exception):
    """The text is not in a state to be signed off."""


def approval_of(db: Database, kind: str, report_id: int) -> Approval:
    with db.read() as session:
        return _approval(session, kind, report_id)


def newest_approval(db: Database, kind: str, subject: str) -> Approval:
    with db.read() as session:
        return _approval(
            session, kind, signoffs.newest_report_id(session, kind, text_kind(kind).noun, subject)
        )


def sign_off(db: Database, kind: str, report_id: int, by: Person, note: str | None = None) -> Approval:
    """Sign a text off. One lock covers the check and the write, so no rejection slips in between."""
    with db.write() as session:
        before = _approval(session, kind, report_id)
        if not before.may_be_signed:
            waits = f"{counted(before.waiting, 'item')} must be cleared first."
            raise SignoffRefusedError(waits if before.approved_by == "gates" else before.reason)
        signoffs.add_signoff(session, report_id, by, note)
        return _approval(session, kind, report_id)


def _approval(session: Session, kind: str, report_id: int) -> Approval:
    report, items = signoffs.report_and_items(session, kind, text_kind(kind).noun, report_id)
    objections = _objections(session, report, items)
    waiting = [item for item in items if _waits(item)]
    statements = [item for item in items if item["position"] is not None]
    counts = Counter(item["status"] for item in statements)
    still_open = [item["id"] for item in statements if _is_open(item) or item["id"] in objections]
    signed, later = signoffs.last_signoff(session, report_id)
    obstacle = _obstacle(report, objections)
    # Any later verdict but an approval ends a sign-off for good, even one that is undone.
    standing = None if obstacle or waiting or later - {"approve"} else signed
    by: Literal["gates", "person"] | None = None
    if obstacle:
        reason = obstacle
    elif standing:
        by, reason = "person", f"{standing.reviewer} signed it off."
    elif report["status"] == "passed":
        by, reason = "gates", _by_the_gates(report, len(still_open))
    else:
        lapsed = "A verdict changed after it was signed off. " if signed else ""
        unbacked = counts["passed"] < len(statements) and not report["earlier_checks"]
        why = "Not every statement is backed." if unbacked else "It missed a gate."
        step = f"{_named(waiting)} must be cleared, and it" if waiting else "Its items are cleared; it"
        reason = f"{lapsed}{why} {step} needs a person's sign-off."
    return Approval(
        report=report_id,
        subject=report["subject"],
        text_sha256=report["text_sha256"],
        may_be_shown=by is not None,
        approved_by=by,
        reason=reason,
        waiting=len(waiting),
        rejected=[id for id, row in objections.items() if row["state"] not in _UNSETTLED],
        may_be_signed=not (obstacle or waiting or standing),
        signoff=standing,
        backed=None if report["earlier_checks"] else counts["passed"],
        flagged=counts["flagged"],
        unchecked=counts["unassessed"],
        open_statements=still_open,
        gates_relaxed=report["gates_relaxed"],
        earlier_checks=report["earlier_checks"],
    )


def relaxed(kind: str, gates: Sequence[str]) -> str:
    """Say which gates the settings put under their defaults, if any."""
    titles = ", ".join(text_kind(kind).titles.get(gate, gate).lower() for gate in gates)
    return titles and f"The settings relaxed {'this gate' if len(gates) == 1 else 'these gates'}: {titles}."


def _by_the_gates(report: Row, still_open: int) -> str:
    if report["earlier_checks"]:
        return EARLIER_CHECKS
    left = f"Still open: {counted(still_open, 'statement')}." if still_open else ""
    return " ".join(
        filter(None, ["It meets every gate.", relaxed(report["kind"], report["gates_relaxed"]), left])
    )


def _named(waiting: Sequence[Row]) -> str:
    nouns = Counter(
        {"flagged": "flagged item", "unassessed": "unchecked item"}.get(item["status"], "other item")
        for item in waiting
    )
    return " and ".join(counted(count, noun) for noun, count in sorted(nouns.items()))


def _waits(item: Row) -> bool:
    """Say whether an item holds up approval. A spot check that nobody has opened doesn't."""
    queued = item["status"] == "flagged" or item["needs_reading"]
    return item["state"] in ("deferred", *_UNSETTLED) or (queued and item["state"] == "pending")


def _is_open(item: Row) -> bool:
    """Say whether a statement is neither backed nor approved, or in doubt. Its report may be superseded."""
    return _waits(item) or (item["status"] != "passed" and item["state"] != "approved")


def _obstacle(report: Row, objections: dict[str, Row]) -> str | None:
    """Return the reason, if any, that neither the gates nor a sign-off can overrule."""
    if report["superseded"]:
        return "A later report replaces this one."
    noun = text_kind(report["kind"]).noun
    names = [
        (f"the {noun} as a whole" if id == "report" else f"{item_noun(report['kind'])} {id}")
        + ("" if row["report_id"] == report["id"] else f" (in report {row['report_id']}, on the same source)")
        for id, row in objections.items()
        if row["state"] not in _UNSETTLED
    ]
    if names:
        return f"A reviewer rejected {', '.join(names)}. Correct the {noun} and evaluate it again."
    if objections:
        return "A verdict on it isn't settled yet."
    if report["status"] == "incomplete":
        return f"The judge failed, so the evaluation is incomplete. Evaluate the {noun} again."
    return None


def _objections(session: Session, report: Row, items: list[Row]) -> dict[str, Row]:
    """Map the id of each item that someone has rejected to the item on which they did so.

    Evaluating again must not wash a rejection out, so one of the same statement on the same source counts,
    whatever the run or the judge, until the statement is approved here. Nor does deferring lift one.
    A statement whose footnote was corrected is another statement.
    """
    kind = report["kind"]
    doubted = signoffs.doubted_items(session, kind, text_kind(kind).noun, report["source_sha256"])
    reviews = histories(session, [row["key"] for row in [*doubted, *items]])

    def last(item: Row, verdict: str) -> int:
        """Return the id of the item's standing review if it has this verdict, and otherwise 0."""
        decided = [review for review in reviews[item["key"]] if review.verdict != "defer"]
        return decided[-1].id if decided and decided[-1].verdict == verdict else 0

    found: dict[str, Row] = {}
    for row in doubted:
        if Standing.after(reviews[row["key"]]).awaits_second:
            row["state"] = "second"  # Its verdict stays blind when its report is superseded.
        if row["position"] is None:
            same = row["text_sha256"] == report["text_sha256"]
            twins = [item for item in items if item["id"] == row["id"]] or [row] if same else []
        else:
            said = (row["text"], row["notes"])
            twins = [
                item for item in items if (item["text"], item["notes"]) == said and item["id"] != "report"
            ]
        for twin in twins:
            overruled = twin["state"] == "approved" and last(twin, "approve") > last(row, "reject")
            if (row["state"] == "disputed" or last(row, "reject")) and not overruled:
                own = found.get(twin["id"], {}).get("report_id") == report["id"]
                found |= {} if own else {twin["id"]: row}
    return found
