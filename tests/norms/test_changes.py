"""Correcting, copying, stopping and deleting assessments, and the list of them."""

import json

import pytest

from evaluators.errors import InputError
from evaluators.files import File
from evaluators.judges import make_judge
from evaluators.norms.case import Case
from evaluators.norms.formats.pack import usable_pack
from secondread import norms
from secondread.errors import NotFoundError
from secondread.norms.case_fields import case_from, description_of
from secondread.norms.overview import overviews
from secondread.review.people import ForbiddenError, Person
from secondread.store.audit.trail import latest_entries
from secondread.store.audit.verification import verify
from secondread.store.norms.answers import NewAnswer
from secondread.store.reports.reader import ReportFilter, list_reports, load_report
from secondread.store.reports.runs import list_runs
from tests.model_server import Hang
from tests.norms.building import CASE, answering, asked, norm, request, says, shared
from tests.norms.steps import begin, frugal, outcomes, review, say, store_as_the_command_does, waiting
from tests.serving import until

LEAD, REVIEWER = Person(name="lead"), Person(name="reviewer", role="reviewer")
DESCRIPTION = description_of(Case.of(CASE))


def files(*definitions):
    return [File.holding(f"{one['id']}.json", json.dumps(one).encode()) for one in definitions]


@pytest.fixture
def pack():
    return usable_pack(files(norm(("allOf", "a", "b"), "A"), norm("c", "C", "prohibition")))


def key_of(db, id, prompt):
    return next(key for key, q in norms.current(db, id).questions.items() if q.prompt == prompt)


def at_rest(db, id):
    assert norms.wait_for(db, id, 30)
    assert verify(db, None).problem is None
    return norms.current(db, id)


def hanging_on(db, model, config, pack, question):
    model.respond = answering(**{question: Hang()})
    id = norms.begin(db, config, make_judge(None, config), Case.of(CASE), pack, list(pack.trees))
    key = key_of(db, id, f"{question}?")
    until(lambda: question in asked(model) and norms.current(db, id).sheet.asking == {key})
    return id


def test_a_new_title_replaces_the_reports_and_asks_again_only_what_quoted_the_old_one(db, model, pack):
    model.respond = answering(b=says(True, citations=["Hiring tool"]))
    id = begin(db, model.settings(), pack)
    norms.correct(db, model.settings(), REVIEWER, id, case_from("Ranker", DESCRIPTION))
    assert at_rest(db, id).record.title == "Ranker"
    reports = list_reports(db, ReportFilter(), 9)
    assert sorted(report.subject for report in reports) == ["Ranker · A", "Ranker · C"]
    assert load_report(db, reports[0].id, documents=True).documents[0].title == "Ranker"
    assert asked(model)[3:] == ["b"]
    [entry] = [entry for entry in latest_entries(db, 9) if entry.action == "correct assessment"]
    assert entry.actor == "reviewer" and "Ranker" not in entry.details


def test_a_new_description_keeps_peoples_answers_and_none_of_the_models(db, model, pack):
    id = begin(db, model.settings(), pack)
    say(db, model.settings(), id, "a?", "yes", note="Seen.")
    model.respond = answering(False)
    norms.correct(db, model.settings(), REVIEWER, id, case_from("Hiring tool", "It sorts mail."))
    assert [ruling.note for ruling in at_rest(db, id).sheet.rulings.values()] == ["Seen."]
    assert (sorted(asked(model)[3:]), outcomes(db)) == (["b", "c"], ["does_not_apply"] * 2)
    assert model.requests[-1].data["facts"].endswith("It sorts mail.")


@pytest.mark.parametrize(
    "text", ["One line.", "Two\nlines.", "Two\nlines.\n\nAnd more.", "x" * 200 + "\n\nMore."]
)
def test_a_case_without_a_title_line_loses_no_word_in_the_form(text):
    assert description_of(Case.of(text)) == text


@pytest.mark.parametrize("answers", [True, False])
def test_a_copy_is_made_once_and_stands_alone(db, model, pack, answers):
    id = begin(db, model.settings(), pack)
    say(db, model.settings(), id, "c?", "no", note="Seen.")
    for _ in range(2):
        norms.copy(db, model.settings(), REVIEWER, id, case_from("Second", DESCRIPTION), "new", answers)
    original = at_rest(db, id)
    assert at_rest(db, "new").sheet.rulings == (original.sheet.rulings if answers else {})
    assert {e.actor for e in latest_entries(db, 99) if e.action.startswith("copy")} == {"reviewer"}
    assert (len(overviews(db, "", 9)), len(model.requests)) == (2, 3)
    norms.delete(db, LEAD, id)
    assert [reading.value for reading in at_rest(db, "new").readings()] == [True, not answers]
    assert outcomes(db) == ["applies", "does_not_apply" if answers else "applies"]


@pytest.mark.parametrize("evaluated", [begin, store_as_the_command_does])
def test_only_a_lead_deletes_and_nothing_of_the_case_is_left(db, pack, evaluated):
    evaluated(db, {}, pack)
    review(db, {}, waiting(db)[0], "reject", correction="yes")
    id = overviews(db, "", 9)[0].record.id
    norms.correct(db, {}, REVIEWER, id, case_from("Other", "Other facts."))
    head = verify(db, None).head
    with pytest.raises(ForbiddenError):
        norms.delete(db, REVIEWER, id)
    norms.answer(db, {}, id, NewAnswer(question=key_of(db, id, "b?"), answer="no", person="second"))
    norms.delete(db, LEAD, id)
    with db.read() as session:
        tables = session.column("SHOW TABLES")
        filled = {table for table in tables if session.rows(f"FROM {table} LIMIT 1")}
    assert filled == {"audit", "migrations", "alert_progress"}
    assert (verify(db, head).problem, list_runs(db), norms.is_running(db, id)) == (None, [], False)
    with pytest.raises(NotFoundError):
        norms.delete(db, LEAD, id)


def test_a_form_that_is_sent_twice_begins_one_assessment(db, pack):
    for _ in range(2):
        norms.begin(db, {}, make_judge("rules"), Case.of(CASE), pack, ["A"], id="once")
    assert [one.record.id for one in overviews(db, "", 9)] == [at_rest(db, "once").id]


def test_withdrawing_takes_back_every_answer_on_the_page_and_no_verdict(db, pack):
    id = begin(db, {}, pack)
    review(db, {}, next(item for item in waiting(db) if item.id == "a"), "reject", correction="yes")
    for prompt in ("a?", "c?"):
        for answer in ("yes", "no", "no"):
            say(db, {}, id, prompt, answer)
        norms.withdraw(db, {}, REVIEWER, id, key_of(db, id, prompt))
    after = at_rest(db, id)
    assert [(r.person, r.decision) for r in after.sheet.rulings.values()] == [("first", True)]
    assert [given.answer for given in after.history[-4:]] == ["yes", "no", "withdrawn", "withdrawn"]


def test_the_list_says_finished_only_when_no_norm_is_undetermined(db, pack):
    def listed():
        [one] = overviews(db, "", 9)
        return one.state, dict(one.applying), one.not_applying, one.undetermined

    id = begin(db, {}, pack)
    assert listed() == ("questions_open", {}, 0, 2)
    say(db, {}, id, "a?", "no")
    say(db, {}, id, "c?", "unknown")
    assert listed() == ("facts_missing", {}, 1, 1)
    norms.answer(db, {}, id, NewAnswer(question=key_of(db, id, "c?"), answer="yes", person="second"))
    before_the_reports = listed()
    at_rest(db, id)
    assert before_the_reports == listed() == ("finished", {"prohibition": 1}, 1, 0)


@pytest.mark.parametrize("answered", ["b?", "a?"])
def test_a_hanging_call_is_not_waited_for_once_a_person_makes_it_needless(db, model, pack, answered):
    id = hanging_on(db, model, model.settings(), pack, "b")
    assert overviews(db, "", 9)[0].state == "asking"
    say(db, model.settings(), id, answered, "no")
    assert (at_rest(db, id).record.status, outcomes(db)) == ("completed", ["does_not_apply", "applies"])
    model.respond = answering()
    say(db, model.settings(), id, answered, "withdrawn")
    assert outcomes(db) == ["applies", "applies"]


def test_a_stopped_model_is_asked_nothing_more_until_it_is_resumed(db, model, pack):
    id = hanging_on(db, model, frugal(model), pack, "a")
    norms.stop(db, REVIEWER, id)
    assert at_rest(db, id).record.error == "reviewer stopped the model."
    assert (overviews(db, "", 9)[0].state, outcomes(db)) == ("stopped", ["undetermined", "applies"])
    say(db, frugal(model), id, "a?", "yes")
    assert sorted(asked(model)) == ["a", "c"]
    norms.resume(db, frugal(model), id)
    assert (at_rest(db, id).record.status, outcomes(db)) == ("completed", ["applies", "applies"])


def test_an_assessment_can_be_corrected_and_deleted_while_its_model_hangs(db, model, pack):
    id = hanging_on(db, model, model.settings(), pack, "b")
    norms.correct(db, model.settings(), LEAD, id, case_from("Other", "Other facts."))
    until(lambda: asked(model).count("b") == 2)
    norms.delete(db, LEAD, id)
    assert (overviews(db, "", 9), outcomes(db), verify(db, None).problem) == ([], [], None)


@pytest.mark.parametrize("words", ["It ranks people. ", "Ça évalue 1234567890 € à Liège. "])
def test_a_case_too_long_for_the_model_is_refused_with_a_length_that_fits(db, model, pack, words):
    config, long = model.settings(context_tokens=1500), case_from("Long", words * 1000)
    with pytest.raises(InputError, match="too long for the model") as refusal:
        begin(db, config, pack, long.text)
    with pytest.raises(InputError, match="too long for the model"):
        norms.submit(db, config, request("a", case=long.text))
    assert (overviews(db, "", 9), model.requests) == ([], [])
    fitting = int(str(refusal.value).split("about ")[1].split()[0].replace(",", ""))
    id = begin(db, config, pack, long.text[:fitting])
    assert outcomes(db) == ["applies", "applies"]
    with pytest.raises(InputError, match="too long for the model"):
        norms.correct(db, config, LEAD, id, Case.of(long.text[: fitting + 200]))
    with pytest.raises(InputError, match="too long for the model"):
        norms.copy(db, config, LEAD, id, long, "new", True)


def test_a_file_that_is_missed_by_a_shared_file_is_named_too():
    with pytest.raises(InputError, match="Add the files for y, z, or"):
        usable_pack(files(norm(("allOf", "@x", "@y"), "A"), norm("@y", "B"), shared("x", "@z")))


def test_a_shared_file_that_is_there_but_damaged_is_not_called_missing():
    with pytest.raises(InputError, match=r"^x\.json: "):
        usable_pack([*files(norm("@x")), File.holding("x.json", b'{"id": "x", "logic": ')])
