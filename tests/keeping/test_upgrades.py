import shutil
from contextlib import closing
from datetime import date

import duckdb
import pytest

from evaluators.norms.case import Case
from secondread import norms
from secondread.errors import StoreError
from secondread.norms.overview import overviews
from secondread.review.people import Person
from secondread.store import migrations
from secondread.store.audit.verification import verify
from secondread.store.database import Database
from secondread.store.norms.assessments import list_assessments
from secondread.store.reports.originals import original_inputs
from secondread.store.reports.reader import ReportFilter, list_reports, load_report
from secondread.store.reports.runs import list_runs
from secondread.store.reviews.history import NewReview, find_reviews
from secondread.store.reviews.submission import add_review
from secondread.texts.approval import newest_approval
from tests.invented import decision
from tests.keeping.dump import RELEASES
from tests.keeping.filled import column, contents, store

LATEST = max(migrations.STEPS)


def test_there_is_a_dump():
    assert (RELEASES / "0.1.0" / "schema.sql").is_file()


@pytest.mark.parametrize("release", sorted(RELEASES.glob("*")), ids=lambda path: path.name)
def test_a_database_of_each_release_opens_with_all_that_it_held(release, tmp_path):
    with closing(duckdb.connect(tmp_path / "old")) as connection:
        connection.execute(f"IMPORT DATABASE '{release}'")
    with closing(Database(tmp_path / "old")) as db:
        assert column(db, "SELECT max(version) FROM migrations") == [LATEST]
        head = (release / "head.txt").read_text().strip()
        assert (verify(db, head).problem, verify(db, head).head) == (None, head)
        runs = {run.label: run for run in list_runs(db)}
        march = runs["March"]
        assert (march.pipeline_version, march.created_at.date()) == ("v1", date(2025, 3, 4))
        assert "Mistake" not in runs
        reports = [load_report(db, r.id, documents=True) for r in list_reports(db, ReportFilter(), 9)][::-1]
        assert [r.kind for r in reports] == ["citations", "citations", "summaries", "requirements", "norms"]
        assert "délai de 30 jours" in reports[0].documents[0].blocks[0].text
        assert [item.status for item in reports[0].items] == ["flagged", "flagged"]
        assert [data["decision_id"] for *_, data in original_inputs(db, march.id)[1]] == [reports[0].subject]
        with db.read() as session:
            reviews = find_reviews(session, "true")
        assert [review.verdict for review in reviews] == ["approve", "reject", "defer", "reject"]
        assert (reviews[3].carried_from, reviews[3].note) == (reviews[1].id, 'Il dit "30 jours",\npas 60.')
        assert newest_approval(db, "summaries", "lease").signoff.reviewer == "lead"
        assert [record.norm_ids for record in list_assessments(db, "", 9)] == [["N"]]

        [listed] = overviews(db, "", 9)
        assert (listed.state, listed.undetermined) == ("facts_missing", 1)
        id = listed.record.id
        norms.correct(db, {}, Person(name="lead"), id, Case.of("Corrected\n\nOther facts."))
        assert norms.wait_for(db, id, 30)
        assert [given.answer for given in norms.current(db, id).history] == ["yes"]
        norms.delete(db, Person(name="lead"), id)

        [new] = store(db, "Today", decision("new"))
        later = add_review(db, NewReview(item=reviews[2].item, verdict="approve", reviewer="first"))
        assert new.id > reports[-1].id and later.id > reviews[-1].id
        assert verify(db, head).problem is None


@pytest.fixture
def before_a_step(tmp_path, monkeypatch):
    with closing(Database(tmp_path / "db")) as db:
        store(db, "run", decision())
        held = contents(db)

    def with_step(sql):
        (tmp_path / "step.sql").write_text(sql)
        monkeypatch.setitem(migrations.STEPS, LATEST + 1, tmp_path / "step.sql")
        return held

    return with_step


def test_a_migration_backs_up_first(before_a_step, tmp_path, monkeypatch):
    held = before_a_step("ALTER TABLE runs ADD COLUMN note VARCHAR DEFAULT 'new'; DELETE FROM findings")
    with closing(Database(tmp_path / "db")) as db:
        assert column(db, "SELECT note FROM runs") == ["new"]
    monkeypatch.undo()
    with closing(Database(tmp_path / f"db.schema-{LATEST}.backup")) as backup:
        assert contents(backup) == held


def test_a_migration_that_fails_changes_nothing(before_a_step, tmp_path, monkeypatch):
    held = before_a_step("DELETE FROM items; CREATE TABLE added (x INT); SELECT error('halfway')")
    with pytest.raises(StoreError, match="halfway"):
        Database(tmp_path / "db")
    monkeypatch.undo()
    with closing(Database(tmp_path / "db")) as db:
        assert contents(db) == held


def test_a_newer_database_is_untouched_even_with_a_log_from_a_crash(tmp_path):
    with closing(Database(tmp_path / "live")) as db:
        with db.write() as session:
            session.execute("INSERT INTO migrations VALUES (999)")
        files = [shutil.copy(tmp_path / f"live{end}", tmp_path / f"crashed{end}") for end in ("", ".wal")]
    before = [file.read_bytes() for file in files]
    with pytest.raises(StoreError, match="newer release"):
        Database(files[0])
    assert [file.read_bytes() for file in files] == before
