"""An output that is evaluated again waits in the queue once."""

from contextlib import closing

from secondread.store import migrations
from secondread.store.database import Database
from secondread.store.reports.deletion import delete_run
from secondread.store.reports.runs import RunName, list_runs
from secondread.store.reports.writer import Batch, Entry, save
from secondread.store.reviews.bulk import assign
from secondread.store.reviews.progress import progress_by_reviewer
from secondread.store.reviews.queue import ItemFilter, count_items
from secondread.store.stats.overview import run_figures
from secondread.store.stats.verdicts import StatsFilter
from secondread.store.stats.workload import backlogs
from tests.review.steps import FIRST, LEAD, flagged, give, items, keep, state


def waiting(db, **wanted):
    return [(item.run, item.id) for item in items(db, order="position", **wanted)]


def test_only_the_latest_is_queued_and_each_run_still_lists_its_own(db):
    keep(db, "one", flagged("a", "a", "gone"))
    keep(db, "two", flagged("a", "a"))
    keep(db, "three", flagged("a", "new"))
    assert waiting(db) == [("one", "gone"), ("two", "a"), ("three", "a"), ("three", "new")]
    assert count_items(db, ItemFilter(), "first") == 4
    assert [(run.pending, run.pending_again) for run in run_figures(db)] == [(3, 2), (2, 1), (2, 0)]
    assert [backlogs(db, StatsFilter(run=run))[0].waiting for run in (None, 1)] == [4, 3]
    assert waiting(db, run="one") == [("one", "a"), ("one", "a"), ("one", "gone")]


def test_deferring_it_brings_up_no_earlier_one_and_deleting_its_run_does(db):
    *_, [latest] = (keep(db, run, flagged("a")) for run in ("one", "two", "three"))
    runs = {run.label: run.id for run in list_runs(db)}
    delete_run(db, LEAD, runs["two"])
    assert waiting(db) == [("three", "a")]
    give(db, FIRST, latest, "defer")
    assert waiting(db) == []
    delete_run(db, LEAD, runs["three"])
    assert waiting(db) == [("one", "a")]


def test_an_item_that_is_deferred_in_two_runs_counts_once(db):
    for run in ("one", "two"):
        give(db, FIRST, keep(db, run, flagged("a"))[0], "defer")
    assert count_items(db, ItemFilter(state="deferred")) == 1
    assert [(run.deferred, run.deferred_again) for run in run_figures(db)] == [(1, 1), (1, 0)]


def test_another_judge_in_the_same_run_is_one_item_with_one_verdict(db):
    again = flagged("a").model_copy(update={"settings": {"judge": "another"}})
    elsewhere = flagged("a").model_copy(update={"subject": "another"})
    first, second, other = keep(db, "one", flagged("a"), again, elsewhere)
    assert [item.key for item in items(db)] == [second.key, other.key]
    give(db, FIRST, second, "approve")
    assert (state(db, first), state(db, other)) == ("approved", "pending")


def test_evaluating_again_in_place_lists_each_item_once_and_keeps_its_assignee(db):
    decided, _, dropped = keep(db, "one", flagged("a", "b", "gone"))
    assign(db, LEAD, ItemFilter(), "first")
    for item in (decided, dropped):
        give(db, FIRST, item, "approve")
    for judge in ("another", "a third"):
        again = flagged("a", "b", "new").model_copy(update={"settings": {"judge": judge}})
        [saved] = save(db, Batch(run=RunName(label="one"), entries=[Entry.of(again, {})], again=True))
    assert [(item.id, item.report_id) for item in items(db, state="approved")] == [
        ("gone", dropped.report_id),
        ("a", saved.id),
    ]
    assert count_items(db, ItemFilter(state="all")) == 4
    assert count_items(db, ItemFilter(state="approved", report=decided.report_id)) == 2
    assert [(item.id, item.assignee) for item in items(db)] == [("b", "first"), ("new", None)]
    assert [(one.approved, one.assigned, one.waiting) for one in progress_by_reviewer(db)] == [(2, 3, 1)]


def test_a_new_version_with_other_fingerprints_repeats_the_item_too(db):
    keep(db, "one", flagged("a"))
    newer = flagged("a").model_copy(update={"version": "2"})
    newer.items[0].fingerprint = "another"
    keep(db, "two", newer)
    assert waiting(db) == [("two", "a")]


def test_repeats_that_were_stored_before_the_upgrade_are_found(tmp_path):
    [step] = [number for number, path in migrations.STEPS.items() if "repeats" in path.name]
    with closing(Database(tmp_path / "db")) as db:
        for run in ("one", "two"):
            keep(db, run, flagged("a", "a"))
        with db.write() as session:
            session.execute("ALTER TABLE items DROP repeats; ALTER TABLE reviews DROP restores")
        with db.write() as session:
            session.execute(migrations.STEPS[step].read_text())
        assert waiting(db) == [("two", "a")] * 2
