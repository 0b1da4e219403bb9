import json

import pytest

from secondread.review.people import ForbiddenError, Person
from secondread.store.audit.trail import latest_entries
from secondread.store.audit.verification import verify
from secondread.store.reports.deletion import delete_report, delete_run, delete_upload
from secondread.store.reports.originals import original_inputs
from secondread.store.reports.reader import ReportFilter, list_reports, load_report
from secondread.store.reports.runs import list_runs
from secondread.store.reviews.history import NewReview
from secondread.store.reviews.submission import add_review
from tests.invented import decision
from tests.keeping.filled import LEAD, column, contents, fill, store


def test_what_only_that_run_uses_goes_with_it(db):
    [kept] = store(db, "kept", decision("shared"))
    before = contents(db)
    gone, _ = store(db, "gone", decision("shared"), decision("own") | {"language": "NL"})
    assert contents(db)["blobs"] != before["blobs"] and contents(db)["tag_values"] != before["tag_values"]
    assert delete_run(db, LEAD, gone.run_id).reports == 2
    assert contents(db) | {"audit": []} == before
    assert load_report(db, kept.id, documents=True).documents[0].blocks
    assert [data for *_, data in original_inputs(db, kept.run_id)[1]] == [decision("shared")]


def test_carried_verdicts_stay_and_the_trail_records_it_and_verifies(db):
    fill(db)
    head, runs = verify(db, None).head, {run.label: run.id for run in list_runs(db)}
    own = column(db, "SELECT id FROM reviews WHERE carried_from IS NULL ORDER BY id")
    delete_run(db, LEAD, runs["March"])
    [entry] = latest_entries(db, 1)
    assert (entry.actor, entry.action) == ("lead", "delete run")
    assert json.loads(entry.details)["deleted_reviews"] == own
    assert column(db, "SELECT count(*) FROM items WHERE state = 'rejected'") == [1]
    assert not [report for report in list_reports(db, ReportFilter(), 9) if report.run == "March"]
    assert verify(db, head).problem is None

    [(carried, key)] = column(db, "SELECT (id, item_key) FROM reviews")
    add_review(db, NewReview(item=key, verdict="approve", reviewer="second", supersedes=carried))
    assert verify(db, head).problem is None


def test_no_table_keeps_anything_of_deleted_runs(db):
    """A new table fails this until `fill` fills it, and deleting empties it or it is listed here."""
    fill(db)
    assert all(contents(db).values())
    for run in list_runs(db):
        delete_run(db, LEAD, run.id)
    left = {table for table, rows in contents(db).items() if rows}
    assert left == {"migrations", "audit", "tokens", "sessions", "settings", "alert_progress"}
    assert verify(db, None).problem is None


def test_each_report_is_deleted_by_itself_whatever_its_kind(db):
    fill(db)
    head, left = verify(db, None).head, list_reports(db, ReportFilter(), 9)
    while left:
        gone = left.pop()
        assert delete_report(db, LEAD, gone.id).assessments == (gone.kind == "norms")
        assert list_reports(db, ReportFilter(), 9) == left
        [entry] = latest_entries(db, 1)
        assert (entry.action, json.loads(entry.details)["report"]) == ("delete report", gone.id)
        assert verify(db, head).problem is None
    held = {table for table, rows in contents(db).items() if rows}
    assert held - {"migrations", "audit", "tokens", "sessions", "settings", "alert_progress"} == {
        *("runs", "uploads", "refusals")  # April's refused file is still unchecked.
    }


def test_only_a_lead_deletes(db):
    [saved] = store(db, "run", decision())
    for delete, id in [(delete_run, saved.run_id), (delete_report, saved.id), (delete_upload, "1")]:
        with pytest.raises(ForbiddenError):
            delete(db, Person(name="first", role="reviewer"), id)
    assert len(list_runs(db)) == 1
