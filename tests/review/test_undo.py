"""Undo puts back what stood before, on the item and wherever its verdict was carried."""

import pytest

from secondread.review.people import ForbiddenError
from secondread.review.policy import Policy
from secondread.store.audit.verification import verify
from secondread.store.reviews.bulk import bulk_review, latest_bulk_actions, undo_bulk
from secondread.store.reviews.progress import progress_by_reviewer
from secondread.store.reviews.queue import load_item
from secondread.store.reviews.submission import ConflictError
from secondread.store.reviews.undo import undo_review
from tests.review.steps import FIRST, LEAD, SECOND, THIRD, flagged, give, keep, state

FIX = {"fix": {"text": "Better."}}


@pytest.fixture(autouse=True)
def trail_stays_sound(db):
    yield
    assert verify(db, None).problem is None


def said(db, item):
    review = load_item(db, item.key).standing
    return review and (review.reviewer, review.verdict, review.correction, review.note)


def test_undoing_a_change_restores_a_colleagues_fix_in_every_run(db):
    [item], [twin] = keep(db, "one", flagged("a")), keep(db, "two", flagged("a"))
    fix = give(db, FIRST, item, "reject", correction=FIX, note="Why.")
    change = give(db, SECOND, item, "approve", supersedes=fix.id)
    assert state(db, twin) == "approved"
    undo_review(db, SECOND, change.id)
    [later] = keep(db, "three", flagged("a"))
    assert [said(db, one) for one in (item, twin, later)] == [("first", "reject", FIX, "Why.")] * 3
    restored = load_item(db, item.key).standing
    assert (restored.restores, restored.created_at) == (fix.id, fix.created_at)
    counts = {one.name: (one.approved, one.rejected) for one in progress_by_reviewer(db)}
    assert (counts["first"], counts.get("second", (0, 0))) == ((0, 1), (0, 0))


def test_undo_goes_back_step_by_step_and_asking_twice_changes_nothing(db):
    [item] = keep(db, "one", flagged("a"))
    given = []
    for verdict in ("defer", "approve", "reject", "reopen"):
        given.append(give(db, FIRST, item, verdict, supersedes=given[-1].id if given else None))
    for review, expected in zip(given[::-1], ("rejected", "approved", "deferred", "pending"), strict=True):
        for _ in range(2):
            undo_review(db, FIRST, review.id)
            assert state(db, item) == expected
    assert len(load_item(db, item.key).reviews) == 8


def test_undoing_a_change_of_a_carried_verdict_leaves_it_following_its_original(db):
    [item], [twin] = keep(db, "one", flagged("a")), keep(db, "two", flagged("a"))
    original = give(db, FIRST, item, "approve")
    change = give(db, SECOND, twin, "reject", supersedes=load_item(db, twin.key).standing.id)
    undo_review(db, SECOND, change.id)
    assert (state(db, twin), keep(db, "three", flagged("a"))[0].state) == ("approved", "approved")
    give(db, FIRST, item, "reject", supersedes=original.id)
    assert state(db, twin) == "rejected"


def test_a_second_opinion_comes_back_with_the_verdict_that_it_confirmed(db):
    db.policy = Policy(second_opinions=1)
    [item], [twin] = keep(db, "one", flagged("a")), keep(db, "two", flagged("a"))
    give(db, FIRST, item, "approve")
    opinion = give(db, SECOND, item, "approve")
    undo_review(db, THIRD, give(db, THIRD, item, "reject", supersedes=opinion.id).id)
    assert (state(db, item), state(db, twin)) == ("approved", "approved")
    undo_review(db, SECOND, opinion.id)
    assert (state(db, item), state(db, twin)) == ("second", "second")


def test_a_changed_ruling_goes_back_to_the_ruling_and_then_to_the_dispute(db):
    db.policy = Policy(second_opinions=1)
    [item] = keep(db, "one", flagged("a"))
    give(db, FIRST, item, "approve")
    opinion = give(db, SECOND, item, "reject")
    with pytest.raises(ForbiddenError):
        undo_review(db, SECOND, opinion.id)
    ruling = give(db, LEAD, item, "reject", supersedes=opinion.id)
    undo_review(db, LEAD, give(db, LEAD, item, "approve", supersedes=ruling.id).id)
    assert said(db, item)[:2] == ("lead", "reject")
    undo_review(db, LEAD, ruling.id)
    assert state(db, item) == "disputed"


def test_only_ones_own_verdict_is_undone_and_only_while_it_stands(db):
    [item] = keep(db, "one", flagged("a"))
    approval = give(db, FIRST, item, "approve")
    with pytest.raises(ForbiddenError):
        undo_review(db, SECOND, approval.id)
    give(db, SECOND, item, "reject", supersedes=approval.id)
    with pytest.raises(ConflictError, match="second already rejected"):
        undo_review(db, FIRST, approval.id)
    assert state(db, item) == "rejected"


def test_undoing_a_bulk_verdict_restores_deferrals(db):
    deferred, changed = keep(db, "one", flagged("a", "b"))
    give(db, SECOND, deferred, "defer")
    batch = bulk_review(db, FIRST, [deferred.key, changed.key], "approve").batch
    change = give(db, SECOND, changed, "reject", supersedes=load_item(db, changed.key).standing.id)
    undo_review(db, SECOND, change.id)
    assert [(action.items, action.standing) for action in latest_bulk_actions(db)] == [(2, 2)]
    assert undo_bulk(db, FIRST, batch) == 2
    assert (state(db, deferred), state(db, changed)) == ("deferred", "pending")
