"""A small database with something in every table. All of it is invented."""

from datetime import date, datetime

from evaluators import evaluate
from secondread.norms.jobs import wait_for
from secondread.norms.new_assessment import submit
from secondread.review.people import Person
from secondread.store import alerts, sessions, settings, tokens
from secondread.store.norms.answers import ModelAnswer, add_model_answers
from secondread.store.reports.deletion import delete_run
from secondread.store.reports.runs import RunName
from secondread.store.reports.writer import Batch, Entry, save
from secondread.store.reviews.history import NewReview
from secondread.store.reviews.submission import add_review
from secondread.texts.approval import sign_off
from tests.invented import decision
from tests.norms.building import request

LEAD = Person(name="lead")
SOURCE = "The tenant must pay the rent within 30 days. The landlord repairs the roof."
SUMMARY = {"id": "lease", "summary": SOURCE, "source": SOURCE}
EXTRACTION = {
    "requirements": [{"rule_type": "deadline", "rule_description": SOURCE, "grounded_in": SOURCE}],
    "chunks": [{"chunk_id": "c1", "content_text": SOURCE}],
}


def store(db, label, *inputs, **name):
    entries = [Entry.of(evaluate(data), data) for data in inputs]
    return save(db, Batch(run=RunName(label=label, **name), entries=entries))


def column(db, sql):
    with db.read() as session:
        return session.column(sql)


def contents(db):
    return {
        table: sorted(column(db, f"SELECT t::VARCHAR FROM {table} t")) for table in column(db, "SHOW TABLES")
    }


def fill(db):
    [first] = store(db, "March", decision("a", wrong=2), pipeline_version="v1", day=date(2025, 3, 4))
    one, two = column(db, "SELECT key FROM items WHERE position IS NOT NULL ORDER BY key")
    mistake = add_review(db, NewReview(item=one, verdict="approve", reviewer="first"))
    note = 'Il dit "30 jours",\npas 60.'
    add_review(db, NewReview(item=one, verdict="reject", reviewer="first", note=note, supersedes=mistake.id))
    add_review(db, NewReview(item=two, verdict="defer", reviewer="second"))

    [gone] = store(db, "Mistake", decision("b", wrong=1, teaching="Une erreur."))
    [key, *_] = column(db, f"SELECT key FROM items WHERE run_id = {gone.run_id}")
    add_review(db, NewReview(item=key, verdict="reject", reviewer="first"))
    delete_run(db, LEAD, gone.run_id)

    _, summary, _ = store(db, "April", decision("a", wrong=2), SUMMARY, EXTRACTION, pipeline_version="v2")
    sign_off(db, "summaries", summary.id, LEAD)
    tokens.create_token(db, tokens.TokenRequest(by=LEAD, name="pipeline"))
    ended = datetime(2025, 4, 3)
    sessions.add_session(db, sessions.StoredSession(key="k", account="lead", id_token="t", expires_at=ended))
    settings.save_section(
        db, LEAD, "model server", {"base_url": "http://127.0.0.1:1/v1", "model": "invented"}
    )
    with db.read() as session:
        unseen = alerts.unseen(session)
    alert = alerts.NewAlert(type="critical", run_id=first.run_id, kind="citations", details={"reports": 1})
    alerts.record(db, unseen, [alert], send=False)
    _assess(db)


def _assess(db):
    id = submit(db, {}, request(("allOf", "a", "b"), answers={"a": True})).assessment.record.id
    assert wait_for(db, id, 60)
    answer = ModelAnswer(norm_id="N", node_id="b", question="b", confidence=0.5, citations=("words",))
    add_model_answers(db, id, [answer], 2, 2)
