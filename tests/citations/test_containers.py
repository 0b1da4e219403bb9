import json
from copy import deepcopy

import pytest
from hypothesis import given
from hypothesis import strategies as st

import evaluators
from evaluators import InputError
from evaluators.citations import EVALUATOR
from evaluators.evaluator import Hints
from evaluators.files import File
from tests.citations.building import ECLI, entry, extraction


def html(data):
    return "".join(f'<p data-id="{b["blockId"]}">{b["plainText"]}</p>' for b in data["blocks"])


def merged(data):
    return {
        "decision_id": ECLI,
        "language": "FR",
        "full_html": html(data),
        "legalTeachings": data["legalTeachingsInput"],
        "citedProvisions": data["citedProvisions"],
        "citedDecisions": data["citedDecisions"],
        "relatedCitationsLegalTeachings": data["extracted_output"]["legalTeachings"],
    }


def steps(ecli=ECLI, name="{}.json"):
    data = extraction()
    contents = {
        "state": {"decisionId": ECLI, "language": "FR", "steps": {}},
        "step-convert-md-to-html": {"full_html": html(data)},
        "step-extract-legal-teachings": {"legalTeachings": data["legalTeachingsInput"]},
        "step-interpret-provisions": {"citedProvisions": data["citedProvisions"]},
        "step-extract-cited-decisions": {"citedDecisions": []},
        "step-enrich-teaching-citations": data["extracted_output"],
        "step-enrich-provisions": {"citedProvisions": []},
    }
    texts = {
        step: json.dumps(content).replace('"T1"', f'"TEACH-{ECLI}-001"').replace("ART-1", f"ART-{ECLI}-001")
        for step, content in contents.items()
    }
    return [
        File.holding(name.format(step), text.replace(ECLI, ecli).encode()) for step, text in texts.items()
    ]


def gathered(files):
    return EVALUATOR.gather(files, Hints())


def test_lists_may_be_wrapped():
    data = extraction()
    wrapped = data | {
        "legalTeachingsInput": {"legalTeachings": data["legalTeachingsInput"]},
        "citedProvisions": {"citedProvisions": data["citedProvisions"]},
        "citedDecisions": {"citedDecisions": []},
    }
    assert evaluators.evaluate(wrapped) == evaluators.evaluate(data)


@pytest.mark.parametrize("wrap", [lambda entries: entries, lambda entries: {"legalTeachings": entries}])
def test_what_a_merge_drops_is_no_failure(wrap):
    data = extraction()
    del entry(data)["relationshipValidation"]
    export = merged(data)
    export["relatedCitationsLegalTeachings"] = wrap(export["relatedCitationsLegalTeachings"])
    report = evaluators.evaluate(export)
    assert (report.subject, report.score) == (ECLI, 100)
    assert report.native["validationStatsCheck"]["mathCorrect"] is None
    assert evaluators.evaluate(data).score == 20


def test_an_older_export_is_refused_with_the_reason():
    export = merged(extraction())
    export["relatedCitationsLegalTeachings"] = [
        {"teachingId": "T1", "relatedFullTextCitations": ["<p>…</p>"]}
    ]
    with pytest.raises(InputError, match=r"older export.*no block ids"):
        evaluators.evaluate(export)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"extracted_output": None}, "extracted_output: is missing"),
        ({"blocks": None}, "decision's text is missing"),
        ({"transformedHtml": "<p>Texte</p>"}, "no element with a data-id"),
        ({"legalTeachingsInput": [{"teachingId": "T1"}]}, r"legalTeachingsInput\[0\].text: is missing"),
        ({"citedProvisions": "none"}, "citedProvisions: should be a list"),
    ],
)
def test_bad_input_is_refused_by_field(change, message):
    with pytest.raises(InputError, match=message):
        evaluators.evaluate(extraction() | change)


def test_a_step_folder_is_one_input_that_claims_every_step():
    files = steps("CUSTOM:BE:DEMO:2026:7", "run/{}.json")
    (bundle,) = gathered([*files, File.holding("run/other.json", json.dumps(extraction()).encode())])
    assert (bundle.name, set(bundle.files)) == ("run", set(files))
    assert bundle.data["extracted_output"] == files[5].json
    report = evaluators.evaluate(bundle.data)
    assert (report.subject, report.score) == ("CUSTOM:BE:DEMO:2026:7", 100)


def test_steps_that_lost_their_names_and_state_go_by_content():
    (bundle,) = gathered([File.holding(f"{n}.json", file.content) for n, file in enumerate(steps()[1:6])])
    report = evaluators.evaluate(bundle.data)
    assert (report.subject, report.tags["language"], report.score) == (ECLI, "fr", 100)


def test_two_decisions_uploaded_together_are_told_apart_by_their_ids():
    bundles = gathered([*steps(), *reversed(steps(f"{ECLI}1", "{} (1).json"))])
    reports = [evaluators.evaluate(bundle.data) for bundle in bundles]
    assert [(report.subject, report.score) for report in reports] == [(ECLI, 100), (f"{ECLI}1", 100)]


def test_two_runs_of_one_decision_cannot_be_told_apart():
    files = steps()
    rerun = File.holding("step-enrich-teaching-citations (1).json", files[5].content.replace(b"002", b"003"))
    (bundle,) = gathered([*files, rerun])
    assert "can't tell which run" in str(bundle.data)
    assert rerun.name in str(bundle.data)


def test_a_missing_or_broken_step_file_is_named():
    files = steps()
    assert str(gathered(files[:5])[0].data) == "step-enrich-teaching-citations.json is missing"
    (bundle,) = gathered([*files[:5], File.holding(files[5].name, b"{")])
    assert str(bundle.data).startswith("step-enrich-teaching-citations.json is not valid JSON")


def paths(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from paths(value[key], (*path, key))


JUNK = [None, "", " ", "x", 0, -1, 1e400, 10**400, True, [], [None], {}, {"a": 1}]


@given(st.sampled_from(list(paths(extraction()))[1:]), st.sampled_from(JUNK))
def test_any_wrong_value_gives_a_report_or_a_refusal(path, junk):
    data = target = deepcopy(extraction())
    for key in path[:-1]:
        target = target[key]
    target[path[-1]] = junk
    try:
        report = evaluators.evaluate(data)
    except InputError:
        assert path[0] != "extracted_output" or len(path) == 1
    else:
        assert json.loads(report.model_dump_json())["kind"] == "citations"
