"""Assessments that are answered screen by screen, below the page."""

import random
import re
import threading
from datetime import date

import pytest

from evaluators.errors import InputError
from evaluators.judges import make_judge
from evaluators.norms.case import Case
from secondread import norms
from secondread.norms.conclusion import conclusion_of
from secondread.norms.interview import Reply, open_screen, passed_screens
from secondread.norms.overview import overviews
from secondread.store.reports.reader import ReportFilter, list_reports, load_report
from secondread.ui.assess.board import Focus, board
from tests.norms import interviewing
from tests.norms.building import CASE, answering, asked, norm, says, shared
from tests.norms.interviewing import CHATBOT, CV_BUYER, CV_SELLER, SPAM_FILTER, TODAY
from tests.norms.steps import FIRST, begin, go_through, pack_of, reply, say
from tests.serving import until

GUIDE = {
    "questions": [{"id": "small", "label": "Small", "prompt": "Is it small?"}],
    "screens": [
        {
            "id": "what",
            "kind": "checklist",
            "title": "What?",
            "choices": [{"question": f"K#{q}"} for q in "ab"],
        },
        {"id": "how", "kind": "checklist", "title": "How?", "choices": [{"question": "K#c"}]},
        {
            "id": "when",
            "kind": "date",
            "title": "When?",
            "choices": [{"question": "K#old", "before": "2020-01-01"}],
        },
    ],
    "classes": [{"id": "small", "when": "guide#small", "text": "It is small"}],
}


@pytest.fixture
def kites():
    shape = ("allOf", "@K", ("not", "never"))
    logic = ("allOf", "a", ("anyOf", "b", "c"), ("not", "old"))
    return pack_of(norm(shape), shared("K", logic), guide=GUIDE, follows="the Kite Order")


def text(html):
    return " ".join(re.sub("<[^>]*>", " ", html).replace("&#39;", "'").split())


def shown(db, id, **focus):
    return {
        name: text(html)
        for name, html in board(norms.current(db, id), Focus(**focus), False, "first").items()
    }


def answers(db, id):
    assessment = norms.current(db, id)
    rulings = assessment.sheet.rulings.items()
    return {assessment.questions[key].prompt.rstrip("?"): (r.decision, r.note) for key, r in rulings}


SPARED = "spared further duties unless the system's design changes significantly on or after 2 December 2027"


@pytest.mark.parametrize(
    ("case", "released", "as_of", "said", "group"),
    [
        (CV_SELLER, "2027-12-01", TODAY, SPARED, "Spared for now"),
        (
            CV_BUYER,
            "2027-12-02",
            date(2027, 12, 1),
            "From 2 December 2027, the",
            "apply from 2 December 2027",
        ),
        (CV_BUYER, "2027-12-02", date(2027, 12, 2), "explain a decision", "Duties that apply now (7)"),
        (
            f"{CHATBOT} supplied_to_others",
            "2026-08-01",
            date(2026, 9, 1),
            "From 2 December 2026, the",
            "apply from 2 December 2026 (1)",
        ),
        (SPAM_FILTER, "2020-01-01", TODAY, "minimal risk", "Duties that apply now (1)"),
    ],
)
def test_a_common_case_ends_in_its_conclusion_within_ten_screens(db, case, released, as_of, said, group):
    pack = interviewing.pack()
    id = norms.begin(db, {}, make_judge("rules"), Case.of(CASE), pack, list(pack.trees), as_of=as_of)
    screens = go_through(db, id, case, date.fromisoformat(released))
    page = shown(db, id)
    assert screens <= 10 and page["progress"] == f"Finished in {screens} screens."
    assert page["conclusion"].startswith("Conclusion The organisation is") and said in page["conclusion"]
    assert pack.about.follows in page["conclusion"]
    assert group in page["results"] and "date uncertain" in page["results"]
    assert norms.wait_for(db, id, 120)
    [listed] = overviews(db, "", 9)
    assert (listed.state, listed.older_law, listed.spared > 0) == ("finished", False, said == SPARED)
    report = load_report(db, list_reports(db, ReportFilter(), 1)[0].id)
    assert report.native["timing"]["asOf"] == as_of.isoformat()


def test_going_back_records_only_what_changed_and_opens_what_now_matters(db, kites):
    id = begin(db, {}, kites)
    assert shown(db, id)["progress"].startswith("Screen 1 of at most 5.")
    reply(db, id, chosen=["K#a", "K#b"], note="Seen.")
    assert shown(db, id)["progress"].startswith("Screen 2 of at most 4.")  # `c` no longer matters.
    reply(db, id, day="2021-03-04")
    assert "On or after 1 January 2020" in shown(db, id)["answers"]
    reply(db, id, "what", chosen=["K#a"], unsure=["K#b"], note="Seen.")
    assert len(norms.current(db, id).history) == 4
    assert open_screen(norms.current(db, id)).id == "how"
    reply(db, id, "what", chosen=["K#a"], unsure=["K#b"], note="Heard.")
    reply(db, id, "when", not_known=True)
    assert answers(db, id) == {"a": (True, "Heard."), "b": (None, "Heard."), "old": (None, "")}
    reply(db, id, "what", note="Heard.")
    assert [screen.id for screen in passed_screens(norms.current(db, id))] == ["what"]
    assert norms.wait_for(db, id, 30)


def test_a_question_of_the_conclusion_alone_is_asked_and_keeps_the_assessment_open(db, kites):
    id = begin(db, {}, kites)
    reply(db, id)
    assert norms.wait_for(db, id, 30)
    assert overviews(db, "", 9)[0].state == "questions_open"
    assert "Is it small?" in shown(db, id)["question"]
    say(db, {}, id, "Is it small?", "yes")
    assert "It is small." in shown(db, id)["conclusion"]
    assert overviews(db, "", 9)[0].state == "finished"


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"screen": "how", "shown": ["K#c"]}, "changed that screen"),
        ({"screen": "what", "shown": ["K#a"]}, "changed that screen"),
        ({"screen": "what", "shown": ["K#a", "K#b"], "again": True}, "changed that screen"),
        ({"screen": "what", "shown": ["K#a", "K#b"], "chosen": ["K#c"]}, "not a choice"),
    ],
)
def test_a_reply_to_another_screen_than_the_present_one_records_nothing(db, kites, fields, message):
    id = begin(db, {}, kites)
    with pytest.raises(InputError, match=message):
        norms.answer_screen(db, {}, FIRST, id, Reply(**fields))
    assert answers(db, id) == {}


def test_a_person_is_asked_only_the_lines_that_the_model_left_and_can_overrule_the_rest(db, model, kites):
    model.respond = answering(False, a=True, b=None)
    id = begin(db, model.settings(), kites)
    assert [choice.id for choice in open_screen(norms.current(db, id)).choices] == ["K#b"]
    page = shown(db, id)
    assert "1 other line already answered by the model" in page["question"]
    assert page["progress"].startswith("Screen 1 of at most 2.") and "no person has" in page["conclusion"]
    reply(db, id, chosen=["K#b"], config=model.settings())
    assert "The model: Yes (90% sure)" in shown(db, id, screen="what")["question"]
    reply(db, id, "what", chosen=["K#a", "K#b"], config=model.settings())
    assert answers(db, id) == {"b": (True, "")}
    reply(db, id, "what", chosen=["K#b"], config=model.settings())
    assert norms.wait_for(db, id, 30)
    assert norms.current(db, id).readings()[0].value is False


def test_the_counter_is_never_exceeded_and_saving_a_screen_unchanged_adds_nothing(db):
    chance, pack = random.Random(1), interviewing.pack()
    id = norms.begin(db, {}, make_judge("rules"), Case.of(CASE), pack, list(pack.trees))
    given, most = {}, 15
    while screen := open_screen(norms.current(db, id)):
        number, at_most = map(int, re.findall(r"\d+", shown(db, id)["progress"]))
        assert number == len(given) + 1 and number <= at_most <= most
        ids, most = [choice.id for choice in screen.choices], at_most
        given[screen.id] = {
            "pick": {"chosen": [chance.choice(ids[:3])]},
            "date": {"day": f"{chance.randint(2025, 2029)}-01-01"},
            "checklist": {"chosen": chance.sample(ids, len(ids) // 3), "unsure": ids[: chance.randint(0, 1)]},
        }[screen.kind]
        reply(db, id, **given[screen.id])
    before = norms.current(db, id)
    assert [screen.id for screen in passed_screens(before)] == list(given)
    for screen, fields in given.items():
        reply(db, id, screen, **fields)
    assert norms.current(db, id).history == before.history
    norms.delete(db, FIRST, id)


def test_a_screen_that_is_partly_answered_beforehand_is_counted_once(db):
    what, how, _ = GUIDE["screens"]
    kites = pack_of(norm("@K"), shared("K", ("allOf", "a", "b", "c")), guide={"screens": [how, what]})
    id = begin(db, {}, kites)
    say(db, {}, id, "a?", "yes")
    assert shown(db, id)["progress"].startswith("Screen 1 of at most 2.")


def test_with_only_some_norms_the_conclusion_says_that_it_has_no_risk_class(db):
    id = norms.begin(db, {}, make_judge("rules"), Case.of(CASE), interviewing.pack(), ["art-04-literacy"])
    assert norms.wait_for(db, id, 30)
    assert "no role, risk class or fine is given" in conclusion_of(norms.current(db, id))[0].text
    assert "to go" in shown(db, id)["progress"]


@pytest.fixture
def disputed():
    one = norm(("allOf", "a"))
    one["requirements"]["nodes"][1]["disputed"] = {"instead": "other", "text": "Some read it more widely."}
    other = {"id": "other", "kind": "primitive", "question": {"prompt": "other?"}}
    one["requirements"]["nodes"].append(other)
    return pack_of(one, norm("z", "Z"))


def test_an_answer_that_bears_only_on_a_disputed_reading_is_asked_for_and_replaces_the_report(db, disputed):
    id = begin(db, {}, disputed)
    say(db, {}, id, "z?", "no")
    say(db, {}, id, "a?", "no")
    assert "other?" in shown(db, id)["question"]
    say(db, {}, id, "other?", "yes")
    reports = [load_report(db, report.id) for report in list_reports(db, ReportFilter(), 9)]
    assert sorted(report.native["disputed"] for report in reports) == [[], ["Some read it more widely."]]
    assert "reading disputed" in shown(db, id)["results"]


def test_a_call_for_a_disputed_reading_is_offered_to_a_person_and_outlasts_their_answer(db, model, disputed):
    gate, config = threading.Event(), model.settings()
    model.respond = lambda call: says(call.data["question"] != "a?" and gate.wait(60))
    id = norms.begin(db, config, make_judge(None, config), Case.of(CASE), disputed, ["N", "Z"])
    until(lambda: "other" in asked(model))
    assert "other?" in board(norms.current(db, id), Focus(), True, "first")["question"]
    until(lambda: "z" in asked(model))
    say(db, config, id, "z?", "no", wait=False)
    gate.set()
    assert norms.wait_for(db, id, 30)
    assert asked(model).count("other") == 1
    assert norms.current(db, id).conclusion.disputed == ("Some read it more widely.",)
