import json
import threading

import pytest

from evaluators import evaluate
from evaluators.evaluator import Hints
from evaluators.files import File
from evaluators.judges import make_judge
from evaluators.norms.formats.pack import usable_pack
from secondread.intake import norm_files, read_all, walk_files
from tests.model_server import Reply
from tests.norms.building import (
    CASE,
    answering,
    asked,
    exceptions_in,
    norm,
    request,
    says,
    shared,
    statuses,
    write,
)
from tests.ollama import ollama_settings


def judged(model, data, **answers):
    model.respond = answering(**answers)
    return evaluate(data, settings=model.settings(retries=0))


def checks(report):
    return {item.id: [finding.check for finding in item.findings] for item in report.items}


def test_a_prohibition_that_applies_flags_the_report_and_cited_facts_are_marked(model):
    report = judged(
        model, request(("allOf", "a", "b"), type="prohibition"), a=says(True, 0.8, ["based in Liège"])
    )
    assert (report.status, report.score, report.subject) == ("flagged", None, "Hiring tool · N")
    assert [finding.check for finding in report.findings] == ["prohibition_applies"]
    assert [report.native[key] for key in ("outcome", "compliant", "confidence")] == ["applies", True, 0.8]
    [mark] = report.items[0].marks
    text = report.documents[0].blocks[1].text
    assert (mark.role, text[mark.span.start : mark.span.end]) == ("snippet", "based in Liège")
    assert judged(model, request(("allOf", "a", "b"))).status == "passed"


def test_the_model_gets_the_question_its_guidance_its_context_and_the_facts(model):
    data = request(("not", "a"))
    parent, leaf = data["prescriptiveNorm"]["requirements"]["nodes"]
    parent["context"] = {"items": [{"label": "Recital", "text": "Read narrowly."}]}
    leaf["question"]["help"] = "Look at the contract."
    judged(model, data)
    [sent] = [call.data for call in model.requests]
    assert (sent["facts"], sent["guidance"], sent["question"]) == (CASE, "Look at the contract.", "a?")
    assert sent["legal_context"] == ["Recital: Read narrowly."]


@pytest.mark.parametrize(
    ("reply", "outcome", "confidence"),
    [
        (says("false"), "does_not_apply", 0.9),
        (says(None), "undetermined", 0.9),
        (says(True, 0), "applies", 0),
        (says(True, 7), "applies", 1),
        (says(True, -1), "applies", 0),
        (
            Reply(
                '<think>{"decision": true}</think>\n```json\n'
                '{"reasoning": "r", "decision": false, "confidence": 1}\n```'
            ),
            "does_not_apply",
            1,
        ),
    ],
)
def test_a_reply_is_read_as_it_is_meant(model, reply, outcome, confidence):
    native = judged(model, request("a"), a=reply).native
    assert (native["outcome"], native["confidence"]) == (outcome, confidence)


@pytest.mark.parametrize("fault", ["fail", Reply("Sorry."), Reply({"reasoning": "r", "confidence": 1})])
def test_a_failed_call_is_no_answer_and_matters_only_if_the_outcome_hangs_on_it(model, fault):
    hanging = judged(model, request(("allOf", "a", "b")), a=fault)
    assert (hanging.status, hanging.native["compliant"]) == ("incomplete", None)
    assert statuses(hanging.native["states"]) == {"n0": "error", "a": "error", "b": "completed"}
    settled = judged(model, request(("allOf", "a", "b")), a=fault, b=False)
    assert (settled.status, settled.native["outcome"], settled.failures) == ("passed", "does_not_apply", [])


def test_items_are_the_questions_that_counted_and_those_that_decide_come_first(model):
    answers = {"a": None, "b": says(True, 1, ["sold worldwide"]), "c": says(True, 0.3), "d": says(False, 0.3)}
    report = judged(model, request(("allOf", "a", "b", "c", "d", "e")), **answers)
    assert checks(report) == {
        "a": ["facts_missing"],
        "b": ["quote_not_in_source"],
        "c": ["low_confidence"],
        "d": ["low_confidence"],
    }
    assert {item.status for item in report.items} == {"flagged"}
    assert max(report.items, key=lambda item: item.risk).id == "d"
    assert statuses(report.native["states"])["e"] == "skipped"
    assert report.native["modelAnswers"][-1]["nodeId"] == "e"
    verdicts = [(choice.label, choice.verdict) for choice in report.items[3].choices]
    assert verdicts[:2] == [("Yes", "reject"), ("No", "approve")]


def test_a_fingerprint_covers_the_question_the_case_and_the_answer(model):
    def fingerprint(shape="a", case=CASE, **answers):
        return judged(model, request(shape, case=case), **answers).items[0].fingerprint

    assert fingerprint() == fingerprint(("not", "a"), a=says(True, 0.2))
    assert (
        len({fingerprint(), fingerprint("b"), fingerprint(case=CASE + " Or so."), fingerprint(a=False)}) == 4
    )


def test_without_a_model_only_what_can_change_the_outcome_is_flagged_with_its_sentence():
    data = request(("allOf", ("anyOf", "a", "b"), "c"), answers={"b": True})
    data["prescriptiveNorm"]["requirements"]["nodes"][-1]["question"]["prompt"] = "Does it rank applicants?"
    report = evaluate(data)
    assert {item.id: item.status for item in report.items} == {
        "a": "unassessed",
        "b": "passed",
        "c": "flagged",
    }
    assert (report.status, report.native["outcome"]) == ("flagged", "undetermined")
    [mark] = report.items[2].marks
    assert (mark.role, mark.span.block, mark.span.start, mark.span.end) == ("suggested", "block-2", 0, 39)


def inputs_for(norms):
    case = File.holding("case.txt", CASE.encode())
    return list(read_all(walk_files([case]), Hints("norms", norms=norm_files(str(norms)))))


def test_the_norms_of_a_case_are_asked_together_and_a_shared_question_once(model, tmp_path):
    pack = write(
        tmp_path / "p", norm(("allOf", "@x", "a"), "A"), norm(("allOf", "@x", "b"), "B"), shared("x", "s")
    )
    all_three = threading.Barrier(3, timeout=20)
    model.respond = lambda call: says(all_three.wait() >= 0)
    judge = make_judge(None, model.settings(retries=0))
    reports = [evaluate(given.data, judge=judge) for given in inputs_for(pack)]
    assert [report.native["outcome"] for report in reports] == ["applies", "applies"]
    assert sorted(asked(model)) == ["a", "b", "s"]


def test_no_more_questions_are_under_way_than_the_limit_and_unneeded_ones_are_dropped(model):
    model.respond = answering(False)
    evaluate(request(("allOf", *"abcdefghijklmnop")), settings=model.settings(concurrency=2))
    assert sorted(asked(model)) == ["a", "b"]


@pytest.mark.parametrize("mode", ["fast", "frugal"])
def test_all_twenty_real_norms_evaluate_and_no_question_is_asked_twice(model, corpus, mode):
    exceptions = exceptions_in(usable_pack(norm_files(str(corpus / "norms" / "pack"))).trees.values())
    model.respond = lambda call: says(call.data["question"] not in exceptions)
    settings = model.settings() | {"norms": {"mode": mode}}
    judge = make_judge(None, settings)
    reports = [
        evaluate(i.data, judge=judge, settings=settings) for i in inputs_for(corpus / "norms" / "pack")
    ]
    assert len(reports) == 20
    assert {report.native["outcome"] for report in reports} <= {"applies", "does_not_apply"}
    assert sum(report.native["compliant"] for report in reports) > 10
    assert not any(finding.check == "ref_not_loaded" for report in reports for finding in report.findings)
    sent = [json.dumps(call.data) for call in model.requests]
    assert len(sent) == len(set(sent)) > 30


def test_a_real_ollama_answers_in_the_form_asked_for(tmp_path):
    data = request("a")
    data["prescriptiveNorm"]["requirements"]["nodes"][0]["question"]["prompt"] = "Is the firm based in Liège?"
    report = evaluate(data, settings=ollama_settings(tmp_path))
    [state] = report.native["states"]
    assert state["status"] == "completed", state
    assert state["result"]["reasoning"] and 0 <= state["result"]["confidence"] <= 1
    assert (report.usage.requests, report.usage.model) == (1, "smollm2")
