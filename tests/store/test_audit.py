import pytest
from typer.testing import CliRunner

from evaluators import evaluate
from secondread.cli import app
from secondread.store.audit.verification import verify
from secondread.store.reports.runs import RunName
from secondread.store.reports.writer import Batch, Entry, save
from secondread.store.reviews.history import NewReview
from secondread.store.reviews.submission import add_review
from tests.invented import decision


@pytest.fixture
def reviewed(db):
    save(db, Batch(run=RunName(label="run"), entries=[Entry.of(evaluate(decision(wrong=5)), {})]))
    for key in range(1, 5):
        add_review(db, NewReview(item=key, verdict="reject", reviewer="first", note="Arrêt 📌"))
    return db


def tamper(db, sql):
    with db.write() as session:
        session.execute(sql)


@pytest.mark.parametrize(
    ("sql", "problem"),
    [
        ("UPDATE audit SET actor = 'other' WHERE number >= 2", "Entry 2 was altered"),
        ("UPDATE audit SET details = 'x' WHERE number = 3", "Entry 3 was altered"),
        ("DELETE FROM audit WHERE number = 2", "Entry 2 is missing"),
        ("DELETE FROM audit WHERE number = 4", "Entry 4 is missing"),
        ("UPDATE reviews SET verdict = 'approve' WHERE id = 3", "Entry 3: review 3 was altered"),
        ("UPDATE reviews SET note = NULL WHERE id = 1", "Entry 1: review 1 was altered"),
        ("DELETE FROM reviews WHERE id = 2", "Entry 2: review 2 is missing"),
        ("INSERT INTO reviews SELECT * REPLACE (9 AS id) FROM reviews LIMIT 1", "review 9 is in no entry"),
        ("UPDATE items SET body = replace(body, '60', '30') WHERE key = 2", "item 2, which was altered"),
        ("UPDATE items SET state = 'approved' WHERE key = 5", "Item 5 is marked approved"),
        ("UPDATE items SET state = 'superseded' WHERE key IN (4, 5)", "Item 4 is marked superseded"),
        ("UPDATE items SET state = 'superseded' WHERE key = 5", "Item 5 is marked superseded"),
        ("UPDATE reports SET superseded = true", "Report 1 is marked superseded"),
    ],
)
def test_the_first_altered_or_missing_entry_is_named(reviewed, sql, problem):
    assert verify(reviewed, None).problem is None
    tamper(reviewed, sql)
    assert problem in verify(reviewed, None).problem


def test_only_a_kept_head_shows_that_the_end_was_removed(reviewed):
    def command(*arguments):
        return CliRunner().invoke(app, ["verify", "--db", str(reviewed.path), *arguments])

    head = command().stdout.split()[-1]
    add_review(reviewed, NewReview(item=5, verdict="approve", reviewer="first"))
    assert command("--head", head).exit_code == 0
    tamper(
        reviewed,
        """DELETE FROM audit WHERE number >= 4; DELETE FROM reviews WHERE id >= 4;
           UPDATE items SET state = 'pending' WHERE key >= 4""",
    )
    assert (command().exit_code, command("--head", head).exit_code) == (0, 1)


def test_a_mistyped_database_is_not_called_sound(tmp_path):
    assert CliRunner().invoke(app, ["verify", "--db", str(tmp_path / "typo.duckdb")]).exit_code == 3
