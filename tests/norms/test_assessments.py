"""People's answers: what they recompute, what they keep, and where a case may be sent."""

import json
import re

import pytest

from evaluators.norms.formats.pack import usable_pack
from secondread import norms
from secondread.intake import norm_files
from secondread.norms.carried import apply_carried
from secondread.norms.memo import memo_of
from secondread.review.policy import Policy
from secondread.review.verdicts import take_back
from secondread.store.audit.verification import verify
from secondread.store.norms.answers import model_answers, person_answers
from secondread.store.norms.assessments import erase_assessments, list_assessments, load_record
from secondread.store.reports.reader import ReportFilter, list_reports, load_report
from secondread.store.reviews.queue import ItemFilter, find_items
from secondread.store.stats.verdicts import StatsFilter
from secondread.store.stats.workload import judge_use
from secondread.ui.assess.rendering import render
from tests.model_server import ModelServer
from tests.norms.building import answering, asked, norm, says, shared, write
from tests.norms.steps import FIRST, begin, frugal, outcomes, review, say, store_as_the_command_does, waiting

UNSURE_NO = says(False, 0.4)


@pytest.fixture(autouse=True)
def no_spot_checks(db):
    db.policy = Policy(spot_checks=0)


@pytest.fixture
def pack(tmp_path):
    three = [norm(("allOf", "@x", "a"), "A"), norm(("allOf", "@x", "b"), "B", "prohibition"), norm("c", "C")]
    folder = write(tmp_path / "pack", *three, shared("x", "s"))
    (folder / "pack.json").write_text(json.dumps({"title": "Invented", "notice": "No lawyer read this."}))
    return usable_pack(norm_files(str(folder)))


@pytest.mark.parametrize("evaluated", [begin, store_as_the_command_does])
def test_one_answer_recomputes_every_norm_that_shares_it_and_opens_skipped_branches(
    db, model, pack, evaluated
):
    config, model.respond = frugal(model), answering(s=UNSURE_NO, b=False)
    evaluated(db, config, pack)
    first, second = waiting(db)
    assert (first.text, second.text, sorted(asked(model))) == ("s?", "s?", ["c", "s"])
    untouched = list_reports(db, ReportFilter(subject="· C"), 1)

    given = review(db, config, first, "reject", correction="yes")
    assert outcomes(db) == ["applies", "does_not_apply", "applies"]
    assert sorted(asked(model)) == ["a", "b", "c", "s"]
    assert waiting(db) == []
    assert list_reports(db, ReportFilter(subject="· C"), 1) == untouched
    old = load_report(db, first.report_id)
    assert (old.superseded, old.native["outcome"]) == (True, "does_not_apply")
    overruled = find_items(db, ItemFilter(state="all", search="s?", order="position"), 9)[-1]
    assert (overruled.details["model"]["decision"], overruled.details["person"]["decision"]) == (False, True)

    review(db, config, first, "reopen", supersedes=given.id)
    assert outcomes(db) == ["does_not_apply", "does_not_apply", "applies"]
    assert [load_report(db, item.report_id).superseded for item in waiting(db)] == [False, False]
    review(db, config, first, "approve", correction="no")
    assert (waiting(db), len(model.requests)) == ([], 4)


def test_undoing_a_changed_answer_brings_back_the_earlier_answer_and_its_outcome(db, model, pack):
    config, model.respond = frugal(model), answering(s=UNSURE_NO, b=False)
    id = begin(db, config, pack)
    first, _ = waiting(db)
    yes = review(db, config, first, "reject", correction="yes")
    no = review(db, config, first, "approve", correction="no", supersedes=yes.id)
    assert (no.done, outcomes(db)[0]) == ("answered", "does_not_apply")
    assert take_back(db, config, FIRST, no.id).standing.correction == "yes"
    assert norms.wait_for(db, id, 30)
    assert (outcomes(db)[0], verify(db, None).problem) == ("applies", None)


def test_evaluating_the_same_again_after_a_review_adds_nothing(db, model, pack):
    model.respond = answering(s=UNSURE_NO)
    store_as_the_command_does(db, frugal(model), pack)
    review(db, frugal(model), waiting(db)[0], "reject", correction="yes")
    assert [saved.new for saved in store_as_the_command_does(db, frugal(model), pack)] == [False] * 3


@pytest.mark.parametrize(
    ("reply", "verdict", "correction", "outcome"),
    [
        (UNSURE_NO, "approve", None, "does_not_apply"),
        (UNSURE_NO, "reject", None, "applies"),
        (UNSURE_NO, "reject", True, "applies"),
        (UNSURE_NO, "reject", "unknown", "undetermined"),
        (None, "approve", None, "undetermined"),
    ],
)
def test_a_verdict_without_a_choice_confirms_or_reverses_the_model(
    db, model, pack, reply, verdict, correction, outcome
):
    model.respond = answering(s=reply)
    begin(db, model.settings(), pack)
    review(db, model.settings(), waiting(db)[0], verdict, correction=correction)
    assert outcomes(db)[0] == outcome
    assert "s?" not in [item.text for item in waiting(db)]
    assert len(model.requests) == 4  # What `fast` got and didn't need was kept.


def test_a_recomputation_sends_the_case_to_no_server_that_was_not_chosen_for_it(db, model, pack):
    model.respond = answering(s=UNSURE_NO)
    store_as_the_command_does(db, frugal(model), pack)
    with ModelServer(answering()) as other:
        review(db, frugal(other), waiting(db)[0], "reject", correction="yes")
        assert [item.text for item in waiting(db)] == ["a?", "b?"]
        by_hand = begin(db, {}, pack, "Other\n\nFacts.")
        say(db, frugal(other), by_hand, "s?", "yes")
        norms.resume(db, frugal(other), by_hand)
        assert norms.wait_for(db, by_hand, 30)
        assert (other.requests, len(model.requests)) == ([], 2)


def test_a_verdict_that_is_carried_to_a_new_assessment_counts_there(db, model, pack):
    model.respond = answering(s=UNSURE_NO)
    begin(db, model.settings(), pack)
    review(db, model.settings(), waiting(db)[0], "reject", correction="yes")
    again = begin(db, model.settings(), pack)
    assert [reading.value for reading in norms.current(db, again).readings()] == [True] * 3


def test_a_verdict_that_is_carried_to_a_commands_report_changes_its_outcome_too(db, pack):
    def outcome_of_c(run):
        [report] = list_reports(db, ReportFilter(run=run, subject="· C"), 10)
        return report.tags["outcome"]

    store_as_the_command_does(db, {}, pack)
    [item] = [item for item in waiting(db) if item.id == "c"]
    review(db, {}, item, "reject", correction="yes")
    store_as_the_command_does(db, {}, pack, run="later")
    assert outcome_of_c("later") == "undetermined"
    apply_carried(db, {})
    assert outcome_of_c("later") == "applies"


def test_a_verdict_and_its_undoing_reach_an_assessment_that_was_already_there(db, pack):
    def answers_there():
        apply_carried(db, {})
        assert norms.wait_for(db, other, 30)
        return [given.answer for given in person_answers(db, other)]

    store_as_the_command_does(db, {}, pack)
    other = begin(db, {}, pack)
    [item] = find_items(db, ItemFilter(run="command", id="c"), 9)
    given = review(db, {}, item, "reject", correction="yes")
    assert answers_there() == answers_there() == ["yes"]
    review(db, {}, item, "reopen", supersedes=given.id)
    assert answers_there() == ["yes", "withdrawn"]


def test_an_assessments_reports_are_timed(db, model, pack):
    model.respond = answering()
    begin(db, model.settings(), pack)
    [use] = judge_use(db, StatsFilter())
    assert use.timed == use.reports == 3 and use.seconds > 0


def test_the_audit_trail_vouches_for_answers(db, pack):
    store_as_the_command_does(db, {}, pack)
    review(db, {}, waiting(db)[0], "reject", correction="yes")
    assert verify(db, None).problem is None
    with db.write() as session:
        session.execute("UPDATE assessment_rulings SET answer = 'no'")
    assert "its answer was altered" in verify(db, None).problem


def test_a_failed_assessment_says_why_and_resumes_with_only_what_failed(db, model, pack):
    model.respond = answering(a="fail")
    id = begin(db, model.settings(), pack)
    record = load_record(db, id)
    assert (record.status, record.answered, record.total) == ("failed", 3, 4)
    assert "refused the request" in record.error
    model.respond = answering()
    norms.resume(db, model.settings(), id)
    assert norms.wait_for(db, id, 30)
    assert (load_record(db, id).status, asked(model)[4:], outcomes(db)) == (
        "completed",
        ["a"],
        ["applies"] * 3,
    )


def test_without_a_model_answers_can_be_given_changed_and_withdrawn(db, pack):
    id = begin(db, {}, pack)
    assert model_answers(db, id) == []
    for answer, outcome, total in [
        ("no", "does_not_apply", 2),
        ("yes", "undetermined", 4),
        ("withdrawn", "does_not_apply", 2),
    ]:
        say(db, {}, id, "s?", answer)
        [record] = list_assessments(db, "hiring", 5)
        assert (outcomes(db)[0], record.answered, record.total) == (outcome, 1, total)


def test_the_memo_tells_prohibitions_first_and_who_decided_what_as_typed(db, model, pack):
    model.respond = answering(s=UNSURE_NO, c=None)
    id = begin(db, model.settings(), pack, "<b>Tool</b>\n\nIt costs $5 <script>.")
    say(db, model.settings(), id, "s?", "yes", note="See <i>clause 4</i>.")
    page = render("memo.html", memo=memo_of(db, norms.current(db, id)))
    assert re.findall("<h2>(.*)</h2>", page)[:4] == [
        "Conclusion",
        "The use case",
        "Prohibitions that apply",
        "Duties that apply",
    ]
    for words in [
        "No lawyer read this.",
        "Article 9(2)",
        "It is not yet known whether these apply",
        "Decided by second",
        "Overrules the model&#39;s answer: No",
    ]:
        assert words in page
    assert "See &lt;i&gt;clause 4" in page and "<script>" not in page and "<b>Tool" not in page
    assert "compliant" not in page.lower()


def test_erasing_a_runs_assessments_leaves_none_of_their_answers_and_spares_the_others(db, model, pack):
    model.respond = answering(s=UNSURE_NO)
    store_as_the_command_does(db, model.settings(), pack)
    review(db, model.settings(), waiting(db)[0], "approve")
    [adopted] = list_assessments(db, "", 5)
    other = begin(db, model.settings(), pack, "Other\n\nFacts.")
    with db.write() as session:
        assert session.column("SELECT count(*) FROM assessment_norms") == [6]
        erase_assessments(session, "command")
        assert session.column("SELECT count(*) FROM assessment_norms") == [3]
    assert [record.id for record in list_assessments(db, "", 5)] == [other]
    assert (model_answers(db, adopted.id), person_answers(db, adopted.id)) == ([], [])
    assert len(model_answers(db, other)) == 5
