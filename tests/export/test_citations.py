import json

import pytest

import evaluators
from evaluators.errors import InputError
from evaluators.judges import make_judge
from evaluators.judges.factory import remake_judge
from secondread.review.fixes import offer_for
from tests.citations.building import COSTS, FACTS, RULE, block, entry, extraction
from tests.export.conftest import inputs_in
from tests.invented import decision
from tests.model_server import ModelServer

PARTY = "Le demandeur soutient que le bailleur peut résilier le bail sans aucun préavis notifié au preneur."


def cited(item):
    return [(citation["block"], citation["snippet"]) for citation in item.details["citations"]]


@pytest.mark.parametrize(
    "cites",
    [
        [(2, RULE.replace("30", "60"))],
        [(3, RULE)],
        [(3, RULE.replace("30", "60"))],
        [(9, RULE)],
        [(2, "Une phrase que la cour n'a jamais écrite, ni dans ce bloc ni dans aucun autre.")],
        [(2, RULE), (4, PARTY)],
        [(4, PARTY)],
    ],
    ids=["altered", "wrong block", "both", "no such block", "invented", "a party's too", "only a party's"],
)
def test_the_suggested_fix_gives_the_true_citation(desk, cites):
    [item] = desk.store(extraction((FACTS, RULE, COSTS, PARTY), cites))
    assert item.status == "flagged"
    assert desk.fix(item) == {"status": "unassessed", "findings": []}
    _, [report] = desk.corrected()
    [(name, snippet)] = cited(report.items[0])
    assert (name, snippet.rstrip(".")) == (block(2), RULE.rstrip("."))
    assert (report.score, report.findings) == (100, [])


def test_a_sound_teaching_has_no_suggestion_and_is_exported_as_it_came(desk):
    data = extraction() | {"own": {"note": "Liège"}}
    [item] = desk.store(data)
    assert offer_for(item).suggested is None
    assert inputs_in(desk.corrected()[0]) == [data]


def test_a_block_cited_without_words_gets_the_sentence_that_fits(desk):
    [item] = desk.store(extraction((FACTS, f"{COSTS} {RULE} {COSTS}"), [(1, FACTS)]))
    assert cited(desk.check(item, quotes=[{"block": block(2), "text": ""}])) == [(block(2), RULE)]


def test_a_bad_fix_stays_flagged_and_an_impossible_one_is_refused(desk):
    [item] = desk.store(extraction())
    assert desk.check(item, quotes=[{"block": block(3), "text": RULE}]).status == "flagged"
    for changes, message in [
        ({"quotes": []}, "at least one block"),
        ({"quotes": [{"block": block(7), "text": RULE}]}, "has no block"),
        ({"text": " "}, "has no text"),
    ]:
        with pytest.raises(InputError, match=message):
            desk.check(item, **changes)


def test_a_rejected_teaching_leaves_no_trace_in_totals_or_relations(desk):
    data = extraction(teachings=3, principleType="INTERPRETATION_RULE")
    teachings = data["legalTeachingsInput"]
    teachings[0]["hierarchicalRelationships"] = {
        "refinesParentPrinciple": "T2",
        "conflictsWith": ["T2", "T3"],
    }
    counts = {"teachingTypes": {"interpretive": 3}, "hierarchicalRelationships": {"parentChildPairs": 1}}
    data["legalTeachingsInput"] = {"legalTeachings": teachings, "metadata": {"totalTeachings": 3} | counts}
    _, second, third = desk.store(data)
    desk.review(second, "reject", note="Not what the court held.")
    desk.fix(third, quotes=[{"block": block(n), "text": ""} for n in (1, 3)], text="Les frais sont partagés.")
    folder, [report] = desk.corrected()
    [after] = inputs_in(folder)
    given = after["legalTeachingsInput"]
    assert [item.text for item in report.items][1:] == ["Les frais sont partagés."]
    assert given["legalTeachings"][0]["hierarchicalRelationships"] == {
        "refinesParentPrinciple": None,
        "conflictsWith": ["T3"],
    }
    assert given["metadata"] == {
        "totalTeachings": 2,
        "teachingTypes": {"interpretive": 2},
        "hierarchicalRelationships": {"parentChildPairs": 0},
    }
    # One citation and two; the third teaching no longer cites the block that names article 31.
    metadata = after["extracted_output"]["metadata"]
    assert list(metadata["citationStatistics"].values()) == [3, 1.5, 2, 0]
    assert list(metadata["validationSummary"].values()) == [1, 1, 0, 0]
    assert entry(after, 1)["relationshipValidation"]["provisionsNotFoundInCitations"] == ["ART-1"]
    notes = (folder / "README.txt").read_text()
    assert "Left out: T2. Rejected. (first, name not verified; Not what the court held.)" in notes


def test_a_merged_export_stays_one_without_totals(desk):
    data = decision(wrong=1, right=1)
    desk.fix(desk.store(data)[0])
    assert inputs_in(desk.corrected()[0]) == [decision(wrong=0, right=2)]


def test_a_teaching_that_the_citation_stage_left_out_can_be_given_citations(desk):
    data = extraction(teachings=2)
    data["extracted_output"]["legalTeachings"].pop()
    assert desk.fix(desk.store(data)[1])["status"] == "unassessed"
    assert desk.corrected()[1][0].score == 100


def test_a_step_folder_keeps_its_file_names_and_its_other_steps(desk):
    data = decision(wrong=1)
    files = {
        "step-convert-md-to-html.json": {"full_html": data["full_html"], "pages": 2},
        "step-extract-legal-teachings (1).json": {"legalTeachings": data["legalTeachings"]},
        "step-interpret-provisions.json": {"citedProvisions": []},
        "step-extract-cited-decisions.json": {"citedDecisions": []},
        "step-extract-keywords.json": {"keywords": ["bail"]},
        "state.json": {"decisionId": data["decision_id"], "language": "FR", "steps": []},
    }
    citations = {
        "step-enrich-teaching-citations.json": {"legalTeachings": data["relatedCitationsLegalTeachings"]}
    }
    desk.fix(desk.store_files(files | citations)[0])
    folder, [report] = desk.corrected()
    after = {path.name: json.loads(path.read_text()) for path in folder.glob("ECLI_BE_TEST_2026_ARR.1_FR/*")}
    assert after.keys() == (files | citations).keys()
    assert {name: after[name] for name in files} == files
    assert report.status == "passed"


@pytest.mark.parametrize("court", ["AHANT", "CASS"])
def test_a_real_run_with_every_suggestion_taken_is_accurate_and_adds_up(desk, corpus, court):
    [folder] = corpus.glob(f"citations/runs/*_{court}_*")
    [data] = inputs_in(folder)
    assert evaluators.evaluate(data).metrics["block_accuracy"] < 0.9
    for item in desk.store(data):
        assert desk.fix(item)["status"] == "unassessed"
    exported, [report] = desk.corrected()
    assert report.metrics["block_accuracy"] == 1
    assert report.native["validationStatsCheck"]["status"] == "PASS"
    assert not any(f.check == "stats_mismatch" for one in [report, *report.items] for f in one.findings)
    assert {path.name for path in (exported / folder.name).iterdir()} == {p.name for p in folder.iterdir()}


def test_a_fix_goes_to_the_reports_judge_on_this_machine(desk, tmp_path):
    with ModelServer() as server:
        settings = server.settings(tmp_path / "cache")
        settings["judge"]["cache"] = False
        [item] = desk.store(extraction(), judge=make_judge("llm", settings))
        asked = len(server.requests)
        desk.check(item, {"judge": {"cache": False}}, text="Le bailleur notifie un préavis.")
        assert len(server.requests) > asked


def test_a_report_from_a_remote_judge_is_checked_by_rules_unless_the_configuration_names_it(monkeypatch):
    # Making a judge sends nothing, and none of these is asked anything.
    used = {"name": "llm", "base_url": "https://models.invalid/v1", "model": "large"}
    assert remake_judge(used, {"judge": used}).name == "llm"
    assert remake_judge(used, {"judge": used | {"model": "small"}}).name == "rules"
    assert remake_judge(used, {"judge": used | {"base_url": "https://other.invalid/v1"}}).name == "rules"
    monkeypatch.setenv("OPENAI_BASE_URL", used["base_url"])
    monkeypatch.setenv("SECONDREAD_MODEL", used["model"])
    assert remake_judge(used, {}).name == "rules"


@pytest.mark.parametrize(
    "output",
    [
        {},
        [],
        "cut off",
        {"legalTeachings": [None, {"teachingId": "T1", "citations": [7, {"blockId": block(2)}]}]},
    ],
)
def test_a_broken_answer_can_be_mended_and_gets_its_totals(desk, output):
    [item] = desk.store(extraction() | {"extracted_output": output})
    assert desk.fix(item, quotes=[{"block": block(2), "text": ""}])["status"] == "unassessed"
    folder, [report] = desk.corrected()
    assert (report.items[0].findings, cited(report.items[0])) == ([], [(block(2), RULE)])
    assert inputs_in(folder)[0]["extracted_output"]["metadata"]["totalTeachings"] == 1
