"""Verdicts reach the same items of the same input when another version fingerprints them differently."""

import pytest

from evaluators.document import Span
from evaluators.report import Choice, Finding, Item, Mark, Report
from secondread.store.audit.verification import verify
from secondread.store.reports.runs import RunName
from secondread.store.reports.writer import Batch, Entry, save
from secondread.store.reviews.history import NewReview
from secondread.store.reviews.queue import load_item
from secondread.store.reviews.submission import add_review

INPUT = {"summary": "Rent is due.", "source": "The rent is due in May."}


def keep(db, run, version, data=INPUT, texts=("Rent is due.",), passage=None, findings=(), **fields):
    """Store items whose evidence is the passage that the version chose, and return their keys."""
    passage = passage or version
    marks = [Mark(role="cited", span=Span(block=passage, start=0, end=1))]
    items = [
        Item.of(f"{version}-{n}", text, [], evidence=[passage, n], marks=marks, **fields)
        for n, text in enumerate(texts)
    ]
    status = "flagged" if findings else "passed"
    about = {"kind": "any", "subject": "lease", "score": None, "judge": "rules", "version": version}
    report = Report(**about, status=status, items=items, findings=findings)
    [saved] = save(db, Batch(run=RunName(label=run), entries=[Entry.of(report, data)]))
    with db.read() as session:
        return session.column("SELECT key FROM items WHERE report_id = ? ORDER BY key", [saved.id])


def give(db, key, verdict="approve", **fields):
    return add_review(db, NewReview(item=key, verdict=verdict, reviewer="first", **fields))


def states(db, keys):
    return [load_item(db, key).state for key in keys]


def beside(sha256, parsed, summary="Rent is due.", **origin):
    return {"summary": summary, "secondread": {"document": {"id": parsed}, "source_sha256": sha256, **origin}}


@pytest.mark.parametrize(
    ("before", "after", "carried"),
    [
        (INPUT, INPUT, True),
        (INPUT, INPUT | {"source": "No rent is due."}, False),
        (beside("a", "one way"), beside("a", "another way"), True),
        (beside("a", "one way"), beside("b", "one way"), False),
        (beside("", "one way"), beside("", "another way"), False),
        (beside("a", "x", line=1), beside("a", "x", line=2), True),
        (beside("a", "x", "Read so.", content="c"), beside("a", "x", "Read otherwise.", content="c"), True),
        (beside("a", "x", content="c"), beside("a", "x", content="d"), False),
    ],
)
def test_a_verdict_is_carried_only_if_the_input_was_given_the_same(db, before, after, carried):
    give(db, keep(db, "one", "1", before)[0])
    assert states(db, keep(db, "two", "2", after)) == ["approved" if carried else "unqueued"]
    assert verify(db, None).problem is None


@pytest.mark.parametrize(
    "change",
    [
        {"version": "1", "passage": "another"},
        {"version": "2", "texts": ["Rent is late."]},
        {"version": "2", "texts": ["Rent is due."] * 2},
        {"version": "2", "choices": [Choice(value="yes", label="Yes", verdict="reject")]},
    ],
)
def test_a_changed_item_gets_no_verdict(db, change):
    give(db, keep(db, "one", "1")[0])
    assert set(states(db, keep(db, "two", **change))) == {"unqueued"}


def test_items_with_one_text_keep_their_own_verdicts(db):
    first, second = keep(db, "one", "1", texts=["Same."] * 2)
    give(db, first)
    give(db, second, "reject")
    assert states(db, keep(db, "two", "2", texts=["New.", "Same.", "Same."])[1:]) == ["approved", "rejected"]


@pytest.mark.parametrize(("check", "state"), [("node_missed", "approved"), ("gate_missed", "pending")])
def test_a_verdict_on_a_whole_report_needs_the_same_checks(db, check, state):
    was, now = (Finding(check=one, severity="medium", message="Missed.") for one in ("node_missed", check))
    give(db, keep(db, "one", "1", findings=[was])[-1])
    assert states(db, keep(db, "two", "2", findings=[now])) == ["unqueued", state]


def test_a_fix_without_quotes_is_carried_to_other_passages(db):
    fix = {"fix": {"text": "Rent is due in May."}}
    give(db, keep(db, "one", "1")[0], "reject", correction=fix)
    assert load_item(db, keep(db, "two", "2")[0]).standing.correction == fix


def test_copies_follow_their_original_across_versions(db):
    [old], [stored] = keep(db, "one", "1"), keep(db, "two", "2")
    approval = give(db, old)
    # Another input, with an item that the new version fingerprints as it did the stored one.
    [later] = keep(db, "three", "2", INPUT | {"task": "Be brief."})
    assert states(db, [stored, later]) == ["approved"] * 2
    rejection = give(db, old, "reject", supersedes=approval.id)
    assert states(db, [stored, later]) == ["rejected"] * 2
    give(db, old, "reopen", supersedes=rejection.id)
    assert states(db, [stored, later, *keep(db, "four", "2")]) == ["unqueued"] * 3
    assert verify(db, None).problem is None
