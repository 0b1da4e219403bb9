import json
import re
import warnings

import pytest

import evaluators
from evaluators import InputError
from evaluators.firm.check_names import settable_checks
from evaluators.firm.rules import Rules
from evaluators.registry import EVALUATORS, known_sections
from evaluators.requirements import eval_quality
from secondread.config import _SECTIONS, load_config
from secondread.texts.certificate import certificate
from secondread.unchecked import count_unchecked, ways_out
from tests import lease
from tests.firm.making import KEEP, RESTORE, TEST, answer, evaluate, extraction, faulty_inputs, statuses
from tests.invented import decision
from tests.requirements.making import distinct

CHANGED = extraction((RESTORE, RESTORE), (TEST.replace("12", "24"), TEST))


def loaded(tmp_path, text):
    (tmp_path / "config.yaml").write_text(text, encoding="utf-8")
    return load_config(tmp_path / "config.yaml")


def test_a_bare_off_removes_the_items_that_stand_for_a_gap(tmp_path):
    before = evaluate(CHANGED)
    after = evaluate(CHANGED, **loaded(tmp_path, "checks:\n  chunk_uncovered: off"))
    assert (statuses(before), statuses(after)) == (["passed", "flagged", "flagged"], ["passed", "flagged"])
    assert after.metrics == before.metrics
    assert after.settings["checks"] == {"chunk_uncovered": "off"}
    assert not any("Uncited chunks" in advice for advice in after.native["remediation_suggestions"])


@pytest.mark.parametrize(("setting", "shown"), [("off", []), ("low", ["low"])])
def test_what_only_a_muted_check_flagged_is_not_checked(setting, shown):
    report = evaluate(CHANGED, checks={"number_changed": setting, "chunk_uncovered": False})
    assert (report.status, statuses(report), report.metrics["checked"]) == (
        "passed",
        ["passed", "unassessed"],
        0.5,
    )
    assert [finding.severity for finding in report.items[1].findings] == shown
    assert report.items[1].fingerprint == evaluate(CHANGED).items[1].fingerprint
    assert "firm's rules turn off or lower" in ways_out(count_unchecked(report))[0]


def test_a_severity_sets_the_risk_and_can_flag():
    vague = "The bank must keep adequate records."
    data = extraction((vague, vague), chunks=(vague,))
    assert evaluate(data).status == "passed"
    report = evaluate(data, checks={"vague_wording": "Critical"})
    assert (report.status, statuses(report), report.items[0].risk) == ("flagged", ["flagged"], 0.95)


def test_a_setting_for_one_kind_prevails_and_leaves_the_others_alone(tmp_path):
    config = loaded(tmp_path, "checks:\n  number_changed: off\n  summaries: {number_changed: on}")
    assert statuses(evaluate(lease.summary(lease.FLAGGED), **config)) == ["flagged"]
    assert "checks" not in evaluate(lease.summary(lease.FLAGGED), **config).settings
    assert statuses(evaluate(CHANGED, **config))[1] == "unassessed"


def test_a_muted_check_counts_towards_no_limit_of_the_router():
    state = {"requirements": distinct(6, rule_type="unknown")}
    assert eval_quality(state)["eval_report"]["router_decision"] == "fail"
    for check in ("untestable", "extraction_failed"):
        assert (
            eval_quality(state, settings={"checks": {check: "off"}})["eval_report"]["router_decision"]
            == "pass"
        )
    sparse = extraction((KEEP, KEEP))
    assert evaluate(sparse).native["router_decision"] == "retry"
    assert evaluate(sparse, checks={"coverage_low": "off"}).native["router_decision"] == "pass"


def test_a_summary_is_not_approved_by_turning_its_fault_off():
    report = evaluate(lease.summary(*lease.BACKED, lease.FLAGGED), checks={"number_changed": "off"})
    assert (report.status, report.items[-1].status, report.items[-1].needs_reading) == (
        "flagged",
        "unassessed",
        True,
    )
    assert report.native["decision"]["gatesMissed"] == ["backed"]
    page = certificate(report)
    assert "Not approved" in page and "The check “Figure changed” was turned off." in page


def test_an_answer_is_not_approved_by_turning_its_fault_off():
    data = answer(RESTORE, TEST.replace("12", "24"), KEEP)
    assert evaluate(data).metrics["citation_precision"] == 2 / 3
    report = evaluate(data, checks={"number_changed": "off"})
    assert (statuses(report), report.status) == (["passed", "unassessed", "passed"], "flagged")
    assert (report.metrics["citation_precision"], report.metrics["checked"]) == (1, 2 / 3)
    assert "The check “Figure changed” was turned off." in certificate(report)


def test_a_raised_finding_on_the_whole_summary_withholds_approval():
    data = lease.summary(*lease.BACKED)
    data["grounding"] = [{"statement": "The flat has a garden.", "pages": [1]}]
    assert evaluate(data).status == "passed"
    report = evaluate(data, checks={"grounding_unmatched": "high"})
    assert (report.status, report.native["decision"]["approved"]) == ("flagged", False)


def test_a_muted_fault_of_a_citation_counts_neither_way():
    data = decision(wrong=3, right=2)
    assert evaluate(data).status == "failed"
    report = evaluate(data, checks={"snippet_altered": "off"})
    assert (report.status, report.native["verdict"]) == ("passed", "PASS")
    assert statuses(report) == ["unassessed"] * 3 + ["passed"] * 2
    assert report.native["blockCitationValidation"]["citationsTested"] == 2


@pytest.mark.parametrize("kind", EVALUATORS)
def test_turning_everything_off_backs_nothing_more_and_keeps_fingerprints(kind):
    everything = dict.fromkeys(settable_checks(EVALUATORS[kind], Rules()), "off")
    flagged = 0
    for data in faulty_inputs(kind):
        before = evaluators.evaluate(data, kind=kind)
        after = evaluators.evaluate(data, kind=kind, settings={"checks": {kind: everything}})
        was = {item.id: item for item in before.items}
        flagged += statuses(before).count("flagged")
        for item in after.items:
            assert item.fingerprint == was[item.id].fingerprint
            assert (item.status == "passed") == (was[item.id].status == "passed")
            assert {finding.check for finding in item.findings} <= set(EVALUATORS[kind].fixed_checks)
    assert flagged


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "checks: {chunk_uncoverd: off}",
            "checks.chunk_uncoverd: there is no such check. Did you mean chunk_uncovered?",
        ),
        ("checks: {No quote: off}", "Did you mean quote_missing?"),
        (
            "checks: {duplicate: hihg}",
            "checks.duplicate: should be off, on, low, medium, high or critical, not “hihg”",
        ),
        ("checks: {duplicate: }", "not nothing"),
        ("checks: {summaries.chunk_uncovered: off}", "there is no such check for summaries"),
        ("checks: {requirement.duplicate: off}", "there is no kind “requirement”"),
        ("checks: {gate_missed: off}", "checks.gate_missed: can't be changed"),
        ("checks: [duplicate]", "checks: should be a section"),
        ("glossary: {NO: Norway}", "so quote it"),
        ("glossary: {RTO: }", "glossary.RTO: should be text"),
        ("rubrics: [{title: A}]", "rubrics[0].question: is missing"),
        ("rubrics: [{question: Is it, kinds: memo}]", "there is no kind “memo”"),
        ("rubrics: [Is it, Is it]", "the title “Is it” is given twice"),
    ],
)
def test_a_mistake_in_the_rules_is_named(tmp_path, text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        loaded(tmp_path, text)


def test_an_unknown_section_is_warned_of_and_ignored():
    with pytest.warns(UserWarning, match="'cheks' is ignored"):
        report = evaluate(CHANGED, cheks={"number_changed": "off"})
    assert statuses(report) == statuses(evaluate(CHANGED))
    assert set(_SECTIONS) <= set(known_sections())
    with warnings.catch_warnings(action="error", category=UserWarning):
        evaluate(CHANGED, **dict.fromkeys(known_sections()))


def test_the_real_extractions_keep_their_route_when_a_gap_check_is_off(corpus):
    for name in ("nested-run.json", "flat-run.json"):
        data = json.loads((corpus / "requirements" / name).read_text(encoding="utf-8-sig"))
        before, after = (evaluate(data, checks=checks) for checks in ({}, {"chunk_uncovered": "off"}))
        assert (after.native["failure_type"], after.metrics) == ("multi", before.metrics)
