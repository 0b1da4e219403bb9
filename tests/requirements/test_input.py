import json
from pathlib import Path

import pytest

from evaluators.errors import InputError
from evaluators.files import File
from evaluators.requirements import EVALUATOR
from secondread.samples.requirements import runs
from tests.requirements.making import checks, distinct, file, gather, report, requirement

RULE = "Tugs shall carry a radio."
RUN = file("in/run.json", [requirement(RULE, source_chunk_id="a")])
CHUNKS = file("in/chunks.json", [{"chunk_id": "a", "content_text": RULE}])


@pytest.mark.parametrize(
    ("name", "counts", "most_queued"),
    [
        ("nested-run.json", [178, 95, 150, 109, 145, 175, 3], 4),
        ("flat-run.json", [189, 102, 150, 21, 8, 153, 0], 2),
    ],
)
def test_the_real_exports_give_their_known_values(corpus, name, counts, most_queued):
    (bundle,) = gather(File.at(corpus / "requirements" / name))
    result = report(bundle.data)
    native = result.native
    listed = ("testability_issues", "grounding_issues", "hallucination_flags", "potential_duplicates")
    totals = [native[key] for key in ("total_requirements", "chunks_processed", "total_chunks")]
    assert totals + [len(native[key]) for key in listed] == counts
    assert (native["failure_type"], native["failure_severity"], native["is_retryable"]) == (
        "multi",
        "critical",
        False,
    )
    assert (result.subject, result.status) == (name, "failed")
    assert sum(item.status == "flagged" for item in result.items) <= most_queued


@pytest.mark.parametrize("typed", ["85%", "0,85", " 0.85 ", 0.85])
def test_a_confidence_as_people_type_it(typed):
    assert EVALUATOR.read(distinct(1, confidence=typed)).requirements[0].confidence == 0.85


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (distinct(1, confidence="high"), r"requirements\[0\]\.confidence: should be from 0 to 1"),
        (distinct(1, confidence=85), "such as 0.85 or 85%"),
        (distinct(1, confidence=float("nan")), "confidence"),
        ([{"rule_type": "duty"}], "rule_description: is missing"),
        ({"requirements": "none"}, "requirements: should be a list"),
        ({"requirements": [], "chunks": [{"id": "a"}]}, r"chunks\[0\]\.content_text"),
        ({"requirements": [], "gate_decision": "maybe"}, "gate_decision"),
        ({"requirements": [], "extraction_iteration": 0}, "extraction_iteration"),
        ({"chunks": []}, "requirements: is missing"),
    ],
)
def test_bad_input_names_its_field(data, message):
    with pytest.raises(InputError, match=message):
        EVALUATOR.read(data)


def test_repeated_ids_lose_no_requirement():
    items = report(
        [requirement(f"Crew{n} shall row home.", id=name) for n, name in enumerate(["A", "A", "A (2)"])]
    ).items
    assert [item.id for item in items] == ["A", "A (3)", "A (2)"]
    assert checks(items[1]) == {"repeated_id": "low"}


def test_a_table_keeps_its_rows_and_names_a_bad_line():
    text = "Export\n\nID;Rule Type;Description;Quote;Confidence;Timeline\n"
    text += f"007;Update Timeline;{RULE};{RULE};0,85;0\n"
    (bundle,) = gather(file("t.csv", text))
    (read,) = EVALUATOR.read(bundle.data).requirements
    assert (read.id, read.rule_type, read.confidence) == ("007", "update_timeline", 0.85)
    assert read.attributes == {"threshold_value": "0"}
    assert (
        bundle.data["requirements"][0]["Confidence"] == "0,85"
        and bundle.data["secondread"]["delimiter"] == ";"
    )
    with pytest.raises(InputError, match="line 4, confidence"):
        EVALUATOR.read(gather(file("t.csv", text.replace("0,85", "high")))[0].data)


@pytest.mark.parametrize(
    "source", [CHUNKS, file("in/chunks.csv", f"Chunk ID,Text\na,{RULE}"), file("in/rules.md", RULE)]
)
def test_the_source_may_lie_beside_it_or_be_named(source):
    for (bundle,) in (gather(RUN, source), gather(RUN, source=source)):
        assert set(bundle.files) == {RUN, source}
        result = report(json.loads(json.dumps(bundle.data)))
        assert (result.subject, result.metrics["coverage"], result.items[0].status) == (
            "run.json",
            1,
            "passed",
        )


def test_files_of_other_kinds_are_left_alone():
    others = [
        file("in/README.md", "About this folder."),
        file("in/step-extract.json", {"legalTeachings": []}),
        file("in/summary.txt", "The appeal fails."),
        file("in/judgment.txt", "The court dismisses the appeal."),
        file("in/summaries.csv", "id,summary,source\n1,a,b"),
        file("in/broken.json", "{"),
        file("in/norm.json", {"id": "N-1", "requirements": {"root": "a", "nodes": []}}),
    ]
    assert gather(*others) == []
    assert [bundle.files for bundle in gather(RUN, *others)] == [[RUN]]
    assert gather(RUN, kind="summaries") == []


def test_an_unreadable_source_is_not_passed_over():
    (bundle,) = gather(RUN, file("in/rules.pdf", "not a PDF"))
    assert "its source rules.pdf can't be opened" in str(bundle.data)


def test_json_lines_hold_requirements_or_whole_states():
    rows = "\n".join(map(json.dumps, distinct(2)))
    states = "\n".join(json.dumps({"document_id": name, "requirements": distinct(1)}) for name in "ab")
    assert [len(bundle.data["requirements"]) for bundle in gather(file("r.jsonl", rows))] == [2]
    assert [report(bundle.data).subject for bundle in gather(file("s.jsonl", states))] == ["a", "b"]


def test_the_samples_show_a_retry_that_improves_coverage_and_each_kind_of_fault():
    results = [report(inputs[0]) for _, inputs in runs(Path(__file__).parents[2] / "data/requirements")]
    assert [result.native["router_decision"] for result in results] == ["retry", "pass", "fail", "pass"]
    assert results[0].metrics["coverage"] < 0.6 < 0.8 < results[1].metrics["coverage"]
    assert len({result.subject for result in results}) == 1
    found = {check for result in results for item in result.items for check in checks(item)}
    assert found <= set(EVALUATOR.checks)
    assert found >= {
        "number_changed",
        "modality_changed",
        "negation_changed",
        "quote_not_in_source",
        "duplicate",
    }
    assert results[-1].items and not any(item.status == "flagged" for item in results[-1].items)


def test_the_samples_show_all_three_outcomes_and_leave_a_freely_worded_fault_unchecked():
    first, retry, worse, better = (
        report(inputs[0]) for _, inputs in runs(Path(__file__).parents[2] / "data/requirements")
    )
    assert worse.score < first.score < retry.score < better.score
    assert {item.status for item in first.items} == {"passed", "flagged", "unassessed"}
    for result, wrong in ((first, "R-3.4"), (worse, "R-5.1")):
        assert [item.status for item in result.items if item.id == wrong] == ["unassessed"]
