import hashlib

import pytest

import evaluators
from secondread.review.people import Person
from secondread.review.policy import Policy
from secondread.store.reports.reader import load_report
from secondread.store.reports.runs import RunName
from secondread.store.reports.writer import Batch, Entry, save
from secondread.store.reviews.history import NewReview
from secondread.store.reviews.queue import ItemFilter, find_items
from secondread.store.reviews.submission import add_review
from secondread.texts.approval import SignoffRefusedError, approval_of, sign_off
from secondread.texts.certificate import certificate
from tests.lease import BACKED, FLAGGED, UNCHECKED, summary
from tests.model_server import ModelServer, Reply
from tests.summaries.texts import FAULTY

FAITHFUL = summary(*BACKED)


class Stored:
    def __init__(self, db, data, run="first", **options):
        entry = Entry.of(evaluators.evaluate(data, **options), data)
        self.db, self.id = db, save(db, Batch(run=RunName(label=run), entries=[entry]))[0].id

    def review(self, id, verdict, reviewer="first"):
        [item] = [i for i in find_items(self.db, ItemFilter(report=self.id, state="all"), 99) if i.id == id]
        last = item.reviews[-1] if item.reviews else None
        replaced = last.id if last and last.verdict != "reopen" and last.reviewer == reviewer else None
        add_review(self.db, NewReview(item=item.key, verdict=verdict, reviewer=reviewer, supersedes=replaced))

    def sign(self):
        return sign_off(self.db, "summaries", self.id, Person(name="signer"))

    @property
    def certificate(self):
        return certificate(load_report(self.db, self.id), approval_of(self.db, "summaries", self.id))

    @property
    def by(self):
        approval = approval_of(self.db, "summaries", self.id)
        assert approval.may_be_shown == bool(approval.approved_by)
        return approval.approved_by


@pytest.fixture
def cleared(db):
    stored = Stored(db, summary(BACKED[0], FLAGGED, BACKED[1], UNCHECKED))
    stored.review("S2", "approve")
    stored.review("S4", "approve")
    return stored


def test_every_flagged_item_must_be_cleared_the_whole_report_included(db):
    stored = Stored(db, FAULTY[2])
    for id, verdict in [("S2", "approve"), ("S3", "approve"), ("report", "defer"), ("report", "approve")]:
        with pytest.raises(SignoffRefusedError, match="must be cleared"):
            stored.sign()
        stored.review(id, verdict)
    assert stored.by is None
    assert (stored.sign().signoff.reviewer, stored.by) == ("signer", "person")
    with pytest.raises(SignoffRefusedError, match="signer signed it off"):
        stored.sign()


def test_a_summary_with_a_rejected_sentence_cannot_be_signed(cleared):
    cleared.review("S4", "reject")
    with pytest.raises(SignoffRefusedError, match="rejected sentence S4"):
        cleared.sign()


@pytest.mark.parametrize(
    ("id", "verdicts"),
    [("S1", ["reject", "reopen"]), ("S2", ["reopen", "approve"]), ("S1", ["defer", "approve"])],
)
def test_a_later_doubt_ends_a_signoff_and_undoing_it_needs_a_new_one(cleared, id, verdicts):
    cleared.sign()
    cleared.review("S3", "approve")
    assert cleared.by == "person"
    for verdict in verdicts:
        cleared.review(id, verdict)
        assert cleared.by is None
    assert cleared.sign().approved_by == "person"


def test_a_rejection_overrules_the_gates_until_it_is_taken_back(db):
    stored = Stored(db, FAITHFUL)
    states = [stored.by]
    for verdict in ("reject", "defer", "reopen"):
        stored.review("S1", verdict)
        states.append(stored.by)
    assert states == ["gates", None, None, "gates"]


def test_evaluating_again_does_not_wash_a_rejection_out(db):
    earlier, first = Stored(db, FAITHFUL, "earlier"), Stored(db, FAITHFUL)
    first.review("S1", "reject")
    again = Stored(db, FAITHFUL | {"id": "renamed"}, "second")
    corrected = Stored(db, FAITHFUL | {"summary": FAITHFUL["summary"].partition(". ")[2]}, "third")
    assert (earlier.by, again.by, corrected.by) == (None, None, "gates")
    earlier.review("S1", "approve")
    assert (earlier.by, first.by) == ("gates", None)


def test_a_rejection_holds_while_a_second_opinion_is_awaited_or_differs(db):
    db.policy = Policy(second_opinions=1)
    stored = Stored(db, FAITHFUL)
    stored.review("S1", "reject")
    assert stored.by is None
    stored.review("S1", "approve", "second")
    assert stored.by is None


def test_an_incomplete_report_is_neither_shown_nor_signed(db):
    with ModelServer(Reply("Sorry.")) as model:
        stored = Stored(db, FAITHFUL, settings=model.settings())
    assert stored.by is None
    with pytest.raises(SignoffRefusedError, match="incomplete"):
        stored.sign()


def test_a_pipeline_asks_and_a_person_signs_over_http(server, run):
    data = summary(*BACKED, FLAGGED, UNCHECKED, id="<b>one</b>/2")
    address = f"/api/summaries/{server.store(data, run=run)['id']}"
    signature = {"reviewer": "<i>signer</i>", "note": "{{ 7 * 7 }}"}
    asked = server.http.get(f"{address}/approval").json()
    assert (asked["may_be_shown"], asked["waiting"]) == (False, 2)
    assert asked["summary_sha256"] == hashlib.sha256(data["summary"].encode()).hexdigest()
    assert server.http.post(f"{address}/signoff", json=signature).status_code == 409
    assert "Not approved" in server.http.get(f"{address}/certificate").text
    for item in server.items(run=run):
        server.review(item, "approve").raise_for_status()
    assert server.http.post(f"{address}/signoff", json={"reviewer": " "}).status_code == 422
    assert server.http.post(f"{address}/signoff", json=signature).status_code == 201
    assert server.http.get("/api/summaries/approval", params={"subject": data["id"]}).json()["may_be_shown"]
    page = server.http.get(f"{address}/certificate").text
    for words in (
        "&lt;i&gt;signer",
        "&lt;b&gt;one",
        "{{ 7 * 7 }}",
        "3 of 5 statements",
        asked["summary_sha256"],
    ):
        assert words in page
    assert server.http.get("/api/summaries/999999/approval").status_code == 404


def test_a_certificate_without_a_score_claims_nothing():
    page = certificate(evaluators.evaluate(FAITHFUL | {"summary": ""}))
    assert "No score" in page and "Not approved" in page


def test_a_statement_that_was_not_checked_needs_a_person_too(db):
    stored = Stored(db, summary(*BACKED, FLAGGED, UNCHECKED, "We recommend **signing** it."))
    approval, page = approval_of(db, "summaries", stored.id), stored.certificate
    assert (approval.backed, approval.flagged, approval.unchecked) == (3, 1, 1)
    assert (approval.open_statements, approval.waiting) == (["S4", "S5"], 2)
    for words in (FLAGGED, "Says EUR 4,500", UNCHECKED, "3 backed, 1 flagged, 1 not checked"):
        assert words in page
    assert "Advice or opinion: “We recommend signing it.”" in page and BACKED[0] not in page
    stored.review("S4", "approve")
    assert FLAGGED not in stored.certificate and UNCHECKED in stored.certificate
    with pytest.raises(SignoffRefusedError, match="1 unchecked item must be cleared"):
        stored.sign()
    stored.review("S5", "approve")
    assert stored.sign().approved_by == "person" and "Open statements" not in stored.certificate


def test_relaxed_gates_are_named_and_what_they_let_through_is_quoted(db):
    gates = {"summaries": {"gates": {"backed": 0.5, "coverage": 0}}}
    stored = Stored(db, summary(*BACKED, UNCHECKED), settings=gates)
    approval, said = (
        approval_of(db, "summaries", stored.id),
        "The settings relaxed these gates: backed, coverage.",
    )
    assert (approval.approved_by, approval.gates_relaxed) == ("gates", ["backed", "coverage"])
    assert said in approval.reason and "Still open: 1 statement" in approval.reason
    assert said in stored.certificate and UNCHECKED in stored.certificate
    with pytest.raises(SignoffRefusedError, match="1 item must be cleared"):
        stored.sign()


def test_a_backed_statement_that_a_person_rejected_is_quoted(db):
    stored = Stored(db, FAITHFUL)
    assert (
        "relaxed" not in approval_of(db, "summaries", stored.id).reason
        and "Open statements" not in stored.certificate
    )
    stored.review("S2", "reject")
    assert BACKED[1] in stored.certificate and "Rejected." in stored.certificate


def test_no_metric_is_shown_that_rests_on_under_half_of_the_summary():
    page = certificate(evaluators.evaluate(summary(BACKED[0], UNCHECKED, "Subletting is frowned upon.")))
    assert "No score" in page and UNCHECKED in page and '<th scope="row">Coverage' not in page
