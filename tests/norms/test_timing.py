"""Dates and marks in a single norm's report, and answers that were given under the released pack."""

import json
from datetime import date
from pathlib import Path

import pytest
from typer.testing import CliRunner

from evaluators import evaluate
from evaluators.errors import InputError
from evaluators.judges import make_judge
from evaluators.norms.formats.pack import usable_pack
from evaluators.norms.formats.reader import rulings_for
from evaluators.norms.guide import kept_answers
from secondread.cli import app
from secondread.intake import norm_files
from tests.norms.building import CASE, answering, asked, events, norm, request, write
from tests.norms.interviewing import guide, pack

RELEASED = json.loads(Path(__file__).with_name("released_pack.json").read_text())
CHANGED = {
    "qp:deemed_provider#safety_component",
    "qp:not_older_system#design_changed",
    "qp:section_b_product#section_b_product",
}


def with_fields(data, **by_node):
    for node in data["prescriptiveNorm"]["requirements"]["nodes"]:
        node |= by_node.get(node["id"], {})
    return data


def two_routes(**fields):
    data = request(("anyOf", "late", "soon"), **fields)
    return with_fields(data, late={"applies_from": "2030-01-01"}, soon={"applies_from": "2020-01-01"})


def test_a_report_gives_the_routes_date_and_an_earlier_one_that_is_still_possible():
    native = evaluate(two_routes(answers={"late": True}, asOf="2029-12-31")).native
    timing = native["timing"]
    assert (timing["status"], timing["bindsFrom"], timing["earliest"]) == (
        "binds_from",
        "2030-01-01",
        "2020-01-01",
    )
    assert native["norm"]["effectiveFrom"] == "2030-01-01"
    before = date.today().isoformat()
    timing = evaluate(two_routes(answers={"late": True, "soon": True})).native["timing"]
    assert (timing["status"], timing["bindsFrom"], timing["earliest"]) == ("binds_now", "2020-01-01", None)
    assert before <= timing["asOf"] <= date.today().isoformat()


@pytest.mark.parametrize("day", [2027, "tomorrow", "2027-02-30", "02/12/2027"])
def test_a_day_that_is_none_is_refused(day):
    with pytest.raises(InputError, match="asOf"):
        evaluate(two_routes(asOf=day))


def test_a_model_is_asked_for_the_earlier_route_and_for_the_other_reading(model):
    judge = make_judge(settings=model.settings())
    assert evaluate(two_routes(mode="frugal"), judge=judge).native["timing"]["bindsFrom"] == "2020-01-01"
    model.respond = answering(narrow=False)
    data = with_fields(
        request("narrow", type="prohibition"), narrow={"disputed": {"instead": "wide", "text": "Or wider."}}
    )
    data["prescriptiveNorm"]["requirements"]["nodes"] += norm("wide")["requirements"]["nodes"]
    report = evaluate(data, judge=judge)
    assert asked(model) == ["late", "soon", "narrow", "wide"]
    assert (report.native["outcome"], report.native["disputed"], report.status) == (
        "does_not_apply",
        ["Or wider."],
        "flagged",
    )


def test_the_day_can_be_set_in_a_case_file_on_the_command_line_and_through_the_api(tmp_path, server):
    folder = write(tmp_path / "pack", two_routes()["prescriptiveNorm"])
    case = tmp_path / "case.json"
    case.write_text(json.dumps({"caseInput": CASE, "answers": {"soon": True}, "asOf": "2019-12-31"}))

    def status(*options):
        result = CliRunner().invoke(
            app, ["evaluate", str(case), "--norms", str(folder), "--no-store", "--json", *options]
        )
        return json.loads(result.stdout)["native"]["timing"]["status"]

    assert (status(), status("--as-of", "2020-01-01")) == ("binds_from", "binds_now")
    assert (
        CliRunner().invoke(app, ["evaluate", str(case), "--no-store", "--as-of", "2020-01-01"]).exit_code == 2
    )
    data = two_routes(answers={"soon": True}, asOf="2019-12-31", evaluationId="dated")
    with server.http.stream("POST", "/api/evaluate", json=data) as sent:
        assert list(events(sent))[-1]["result"]["timing"]["status"] == "binds_from"
    assert server.http.post("/api/evaluate", json=data | {"asOf": "2020-01-01"}).status_code == 422


def test_released_norm_ids_and_answer_keys_stay_accepted():
    assert set(RELEASED["norms"]) <= set(pack().trees)
    rulings = rulings_for(list(pack().trees.values()), dict.fromkeys(RELEASED["questions"], True))
    retired = CHANGED | {"qp:not_older_system#released_early", "qp:not_older_system#for_authorities"}
    assert set(rulings) == {guide().questions[name].key for name in set(RELEASED["questions"]) - retired}


def test_an_answer_to_a_question_whose_meaning_changed_answers_nothing_and_is_reported():
    tree = pack().trees["art-26-deployer-duties"]
    answers = dict(tree.norm.test_vectors[2].answers)
    del answers["qp:listed_dates#released_before"]
    old = "high_risk_rules_apply-expanded.not_older_system.released_early"
    report = evaluate(pack().request(tree.norm.id, CASE) | {"answers": answers | {old: False}})
    assert report.native["outcome"] == "undetermined"
    assert [old in f.message for f in report.findings if f.check == "answer_retired"] == [True]


def test_the_released_packs_answers_are_kept_unless_the_meaning_changed():
    keys = RELEASED["questions"]
    sorted_out = kept_answers(keys.values(), guide())
    assert set(sorted_out.dropped) == {keys[name] for name in CHANGED}
    same_day = guide().questions["art-50-2-mark-content#released_before"]
    assert sorted_out.kept[keys["qp:not_older_system#released_early"]] == same_day.key


def test_norms_without_their_shared_files_are_refused_with_all_that_is_missing(tmp_path):
    folder = write(tmp_path / "pack", norm(("allOf", "@qp:a", "@qp:b"), "A"), norm("@qp:c", "B"))
    with pytest.raises(InputError, match=r"Files are missing.*Add the files for qp:a, qp:b, qp:c, or"):
        usable_pack(norm_files(str(folder)))
