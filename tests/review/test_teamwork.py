import json
import time

import pytest

from evaluators.document import Span
from evaluators.report import Choice, Item, Mark
from secondread.review.leases import Leases
from secondread.review.people import ForbiddenError
from secondread.review.policy import Policy
from secondread.store.audit.verification import verify
from secondread.store.reports.deletion import delete_run
from secondread.store.reports.runs import RunName, list_runs
from secondread.store.reports.writer import Batch, Entry, save
from secondread.store.reviews.bulk import assign, bulk_review, latest_bulk_actions, matching_keys, undo_bulk
from secondread.store.reviews.progress import progress_by_reviewer
from secondread.store.reviews.queue import (
    ItemFilter,
    blind_items,
    count_items,
    left_to_others,
    load_item,
)
from secondread.store.reviews.submission import ConflictError
from secondread.store.stats.flags import opinion_pairs
from secondread.store.stats.verdicts import StatsFilter
from secondread.ui.desk.cards import card
from secondread.ui.desk.open_items import still_open
from tests.invented import decision
from tests.review.steps import FIRST, LEAD, SECOND, THIRD, flagged, give, items, keep, plain_report, state


def replace(db, item, report):
    """Gives the items of the report that supersedes this item's."""
    batch = Batch(run=RunName(label=item.run), entries=[Entry.of(report, {})], replaces=[item.report_id])
    return items(db, report=save(db, batch)[0].id, state="all", order="position")


def undo(db, by, item, review):
    return give(db, by, item, "reopen", supersedes=review.id)


def test_a_rerun_with_one_item_in_twenty_changed_queues_only_those(db):
    inputs = [decision(str(number), wrong=5) for number in range(20)]
    for number, item in enumerate(keep(db, "one", *inputs)):
        give(db, FIRST, item, "reject" if number % 2 else "approve", note="Seen.")
    for data in inputs[:5]:
        data["legalTeachings"][1]["text"] += " Il est motivé."
    # Ids alone decide nothing: every teaching gets another.
    again = keep(db, "two", *json.loads(json.dumps(inputs).replace('"T-', '"NEW-')))

    queued = items(db, order="position")
    assert [item.id for item in queued] == [f"NEW-{number}-1" for number in range(5)]
    carried = [item.standing for item in again if item.standing]
    assert (len(carried), all(r.carried_from and r.reviewer == "first" for r in carried)) == (95, True)
    earlier = card(db, queued[0]).earlier
    assert (earlier.run, earlier.review.verdict) == ("one", "reject")
    assert "Il est motivé." in earlier.text[-1].output
    assert [(one.name, one.approved, one.rejected) for one in progress_by_reviewer(db)] == [("first", 50, 50)]


def test_the_same_text_on_other_evidence_comes_back(db):
    data = decision(wrong=1)
    give(db, FIRST, keep(db, "one", data)[0], "approve")
    data["relatedCitationsLegalTeachings"][0]["citations"][0]["relevantSnippet"] += " Et plus."
    [item] = keep(db, "two", data)
    earlier = card(db, item).earlier
    assert (item.state, earlier.text, earlier.added[0].endswith("Et plus.")) == ("pending", [], True)


def test_a_verdict_that_is_taken_back_stops_standing_where_it_was_carried(db):
    [original] = keep(db, "one", decision(wrong=1))
    approval = give(db, FIRST, original, "approve")
    [copy] = keep(db, "two", decision(wrong=1))
    give(db, FIRST, original, "reopen", supersedes=approval.id)
    [latest] = keep(db, "three", decision(wrong=1))
    assert (copy.state, state(db, copy), latest.state) == ("approved", "pending", "pending")
    assert verify(db, None).problem is None


def test_the_latest_word_on_the_content_is_what_carries(db):
    give(db, FIRST, keep(db, "one", decision(wrong=1))[0], "approve")
    [copy] = keep(db, "two", decision(wrong=1))
    give(db, SECOND, copy, "reject", supersedes=copy.standing.id)
    assert keep(db, "three", decision(wrong=1))[0].state == "rejected"


def test_a_carried_answer_names_the_new_ids(db):
    def question(other):
        choices = [Choice(value=f"keep:{other}", label="The other", verdict="reject")]
        return plain_report(
            [Item(id="q", text="x", status="flagged", risk=0.5, fingerprint="f", choices=choices)]
        )

    give(db, FIRST, keep(db, "one", question("R-1"))[0], "reject", correction="keep:R-1")
    assert keep(db, "two", question("R-9"))[0].standing.correction == "keep:R-9"


def test_spot_checks_are_a_seeded_share_of_what_passed(db):
    passed = [Item(id=str(n), text="x", status="passed", risk=0, fingerprint=str(n)) for n in range(2000)]
    report = plain_report(passed).model_copy(update={"status": "passed"})
    drawn = {}
    for run, seed in [("one", 1), ("same seed", 1), ("other seed", 2)]:
        keep(db, run, report, policy=Policy(spot_checks=0.1, seed=seed))
        queued = items(db, run=run, why="spot_check")
        assert {item.sampling_probability for item in queued} == {0.1}
        assert 160 < len(queued) < 240  # 200, give or take three standard deviations.
        drawn[run] = [item.id for item in queued]
    assert drawn["one"] == drawn["same seed"] != drawn["other seed"]
    give(db, FIRST, queued[0], "reopen", supersedes=give(db, FIRST, queued[0], "approve").id)
    assert (state(db, queued[0]), items(db, why="flagged")) == ("pending", [])


def test_two_reviewers_get_different_items_until_a_lease_lapses(db):
    first, second = keep(db, "one", decision(wrong=2))
    leases = Leases(db)
    assert [leases.take(name, ItemFilter(), 1, []) for name in "abc"] == [[first], [second], []]
    db.policy = Policy(lease_minutes=1e-4)
    assert leases.take("a", ItemFilter(), 1, []) == [first]
    time.sleep(0.02)
    assert leases.take("c", ItemFilter(), 1, []) == [first]


def test_assigned_items_go_to_their_assignee_alone(db):
    french, other = keep(db, "one", decision(wrong=2))
    with pytest.raises(ForbiddenError):
        assign(db, FIRST, ItemFilter(), "first")
    assert assign(db, LEAD, ItemFilter(search="bail"), "first") == 1
    assert [item.key for item in Leases(db).take("second", ItemFilter(), 5, [])] == [other.key]
    assert [item.key for item in items(db, assignee="first")] == [french.key]
    assert [(one.name, one.assigned, one.waiting) for one in progress_by_reviewer(db)] == [("first", 1, 1)]


def test_bulk_approval_of_five_skips_and_names_the_one_rejected_and_can_be_undone(db):
    five = keep(db, "one", decision(wrong=5))
    keys = matching_keys(db, ItemFilter())
    give(db, SECOND, five[2], "reject")
    result = bulk_review(db, FIRST, keys, "approve")
    assert (result.done, [(s.id, s.why) for s in result.skipped]) == (4, [("T-1-2", "already rejected")])
    assert {item.standing.origin for item in items(db, state="approved")} == {"bulk"}

    give(db, SECOND, five[0], "reject", supersedes=load_item(db, five[0].key).standing.id)
    assert [(action.items, action.standing) for action in latest_bulk_actions(db)] == [(4, 3)]
    with pytest.raises(ForbiddenError):
        undo_bulk(db, SECOND, result.batch)
    assert undo_bulk(db, FIRST, result.batch) == 3
    assert [state(db, item) for item in five] == ["rejected", "pending", "rejected", "pending", "pending"]


def test_a_second_opinion_is_blind_and_someone_elses(db):
    db.policy = Policy(second_opinions=1)
    [item] = keep(db, "one", decision(wrong=1))
    give(db, FIRST, item, "approve")
    awaiting = load_item(db, item.key)
    assert (awaiting.standing, awaiting.seen_by("second").reviews) == (None, [])
    assert [count_items(db, ItemFilter(), name) for name in ("first", "second")] == [0, 1]
    with pytest.raises(ConflictError):
        give(db, FIRST, item, "approve")
    with pytest.raises(ConflictError) as deferring:
        give(db, SECOND, item, "defer")
    assert deferring.value.first is None
    opinion = give(db, SECOND, item, "approve")
    assert load_item(db, item.key).standing.reviewer == "first"
    with pytest.raises(ConflictError):
        give(db, THIRD, item, "reject")
    give(db, SECOND, item, "reopen", supersedes=opinion.id)
    assert state(db, item) == "second"


def test_a_disagreement_goes_to_a_lead(db):
    db.policy = Policy(second_opinions=1)
    [item] = keep(db, "one", decision(wrong=1))
    give(db, FIRST, item, "approve")
    opinion = give(db, SECOND, item, "reject")
    assert state(db, item) == "disputed"
    assert keep(db, "two", decision(wrong=1))[0].state == "pending"
    with pytest.raises(ForbiddenError):
        give(db, FIRST, item, "approve", supersedes=opinion.id)
    give(db, LEAD, item, "reject", supersedes=opinion.id)
    assert load_item(db, item.key).standing.reviewer == "lead"
    assert verify(db, None).problem is None


def test_a_rejection_is_carried_and_its_fix_only_while_the_cited_blocks_stay(db):
    def marked(**blocks):
        marks = [Mark(role=role, span=Span(block=block, start=0, end=1)) for role, block in blocks.items()]
        return flagged("a", marks=marks)

    fix = {"fix": {"text": "Better.", "quotes": [{"block": "b1", "text": "Words."}]}}
    give(db, FIRST, keep(db, "one", marked(cited="b1"))[0], "reject", correction=fix)
    [moved] = keep(db, "two", marked(cited="b2"))
    [same] = keep(db, "three", marked(cited="b1", suggested="b3"))
    assert [(item.state, item.standing.correction) for item in (moved, same)] == [
        ("rejected", None),
        ("rejected", fix),
    ]


def test_a_verdict_reaches_undecided_twins_in_runs_that_are_already_stored(db):
    a, repeated, b, c = keep(db, "one", flagged("a", "a", "b", "c"))
    twin_a, twin_b, twin_c = keep(db, "two", flagged("a", "b", "c"))
    give(db, SECOND, twin_b, "defer")
    approval = give(db, FIRST, a, "approve")
    give(db, FIRST, b, "approve")
    batch = bulk_review(db, FIRST, [twin_c.key], "reject").batch
    states = [state(db, item) for item in (twin_a, repeated, twin_b, c)]
    assert states == ["approved", "pending", "deferred", "rejected"]

    rejection = give(db, FIRST, a, "reject", supersedes=approval.id)
    assert load_item(db, twin_a.key).standing.carried_from == rejection.id
    undo(db, FIRST, a, rejection)
    undo_bulk(db, FIRST, batch)
    assert (state(db, twin_a), state(db, c), verify(db, None).problem) == ("pending", "pending", None)


def test_a_verdict_is_carried_on_after_its_run_is_deleted(db):
    approval = give(db, FIRST, keep(db, "one", flagged("a"))[0], "approve")
    keep(db, "two", flagged("a"))
    delete_run(db, LEAD, next(run.id for run in list_runs(db) if run.label == "one"))
    assert keep(db, "three", flagged("a"))[0].standing.carried_from == approval.id


def test_a_first_verdict_outlives_its_report_and_stays_blind(db):
    db.policy = Policy(second_opinions=1)
    [old] = keep(db, "one", flagged("a"))
    give(db, FIRST, old, "reject")
    [new] = replace(db, old, flagged("a"))
    assert (state(db, old), new.state) == ("superseded", "second")
    assert [count_items(db, ItemFilter(), name) for name in ("first", "second")] == [0, 1]
    assert [blind_items(db, [old.key, new.key], name) for name in ("first", "lead")] == [
        set(),
        {old.key, new.key},
    ]
    give(db, SECOND, new, "reject")
    assert (state(db, new), keep(db, "two", flagged("a"))[0].state) == ("rejected", "rejected")
    assert (blind_items(db, [new.key], "lead"), verify(db, None).problem) == (set(), None)


def test_twins_share_one_second_opinion_and_one_ruling(db):
    db.policy = Policy(second_opinions=1)
    [original] = keep(db, "one", flagged("a"))
    give(db, FIRST, original, "approve")
    [copy] = keep(db, "two", flagged("a"))
    opinion = give(db, SECOND, copy, "reject")
    assert (state(db, original), [one.items for one in opinion_pairs(db, StatsFilter())]) == ("disputed", [1])
    [late] = keep(db, "three", flagged("a"))
    ruling = give(db, LEAD, copy, "reject", supersedes=opinion.id)
    assert (state(db, original), state(db, late)) == ("rejected", "rejected")
    undo(db, LEAD, copy, ruling)
    assert [state(db, item) for item in (original, copy, late)] == ["disputed", "disputed", "pending"]
    assert verify(db, None).problem is None


def test_whoever_undid_a_first_verdict_may_give_the_second_opinion(db):
    db.policy = Policy(second_opinions=1)
    [item] = keep(db, "one", flagged("a"))
    undo(db, FIRST, item, give(db, FIRST, item, "approve"))
    give(db, SECOND, item, "approve")
    assert [count_items(db, ItemFilter(), name) for name in ("first", "second")] == [1, 0]


def test_only_a_lead_undoes_in_a_dispute_and_undoing_the_ruling_brings_it_back(db):
    db.policy = Policy(second_opinions=1)
    [item] = keep(db, "one", flagged("a"))
    give(db, FIRST, item, "approve")
    opinion = give(db, SECOND, item, "reject")
    with pytest.raises(ForbiddenError):
        undo(db, SECOND, item, opinion)
    with pytest.raises(ConflictError, match="deferred"):
        give(db, LEAD, item, "defer", supersedes=opinion.id)
    ruling = give(db, LEAD, item, "reject", supersedes=opinion.id)
    with pytest.raises(ForbiddenError):
        undo(db, FIRST, item, ruling)
    changed = give(db, LEAD, item, "approve", supersedes=ruling.id)
    assert state(db, item) == "approved"
    undone = undo(db, LEAD, item, changed)
    assert (state(db, item), card(db, load_item(db, item.key)).latest) == ("disputed", opinion)
    undo(db, LEAD, item, undone)
    assert (state(db, item), verify(db, None).problem) == ("pending", None)


def test_undoing_revives_no_item_of_a_superseded_report(db):
    old, untouched = keep(db, "one", flagged("a", "b"))
    approval = give(db, FIRST, old, "approve")
    [new] = replace(db, old, flagged("a"))
    undo(db, FIRST, old, approval)
    assert (state(db, old), [item.key for item in items(db)]) == ("superseded", [new.key])
    with pytest.raises(ConflictError, match="later report"):
        give(db, FIRST, untouched, "approve")
    give(db, FIRST, old, "reject")  # Undo leaves the item on screen, to be decided again.
    assert (state(db, new), verify(db, None).problem) == ("rejected", None)


def test_what_is_left_to_others_is_counted(db):
    db.policy = Policy(second_opinions=1)
    _, own, disputed = keep(db, "one", flagged("a", "b", "c"))
    assign(db, LEAD, ItemFilter(id="a"), "third")
    for item in (own, disputed):
        give(db, FIRST, item, "approve")
    give(db, SECOND, disputed, "reject")
    assert count_items(db, ItemFilter(), "first") == 0
    assert still_open(left_to_others(db, ItemFilter(), "first")) == (
        "Still open: 1 item assigned to others; 1 item awaiting a colleague's second opinion; "
        "1 item disputed, for a lead to settle."
    )
    assert still_open(left_to_others(db, ItemFilter(id="a"), "third")) is None


def test_a_summarys_sentences_keep_their_line_breaks(db):
    text = "The rent is due. The roof leaks.\n\n- The tenant pays.\n- The landlord repairs."
    item, *_ = keep(db, "one", {"summary": text, "source": text})
    shown = card(db, item)
    on_each_line = [{piece.item for piece in line.cells[0]} - {None} for line in shown.layout]
    first, second, third, fourth = (one.key for one in shown.context)
    assert on_each_line == [{first, second}, {third}, {fourth}]
