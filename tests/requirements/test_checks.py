import pytest

from evaluators.judges.protocol import Failure, Judgment
from tests.requirements.making import checks, marked, report, requirement

RULES = """# Harbour rules

1. 📌 A ship shall pay its dues within thirty (30) days, unless it seeks shelter.

2. A pilot shall not:

(a) board at night; or

(b) carry the ship’s papers ashore.

3. ‘Berth’ means a place where a ship lies.
"""
CHUNKS = [
    {"chunk_id": "a", "content_text": "Tugs shall carry a radio. Its range shall be 12 km."},
    {"chunk_id": "b", "content_text": "Barges shall show a light."},
    {"chunk_id": "c", "content_text": "This part is about signals."},
]
DUES = "A ship shall pay its dues within thirty (30) days, unless it seeks shelter."


def against_rules(*requirements, **options):
    return report({"requirements": list(requirements), "source_text": RULES}, **options)


def test_a_changed_figure_is_marked_on_both_sides():
    result = against_rules(
        requirement("A ship must pay its dues within 60 days, unless it seeks shelter.", DUES)
    )
    item = result.items[0]
    assert checks(item) == {"number_changed": "high"}
    assert [item.text[start:end] for start, end in item.details["differs"]] == ["60 days"]
    assert marked(result, item, "mismatch") == ["thirty (30) days"]
    assert marked(result, item, "snippet") == [DUES[:-1]]
    assert "within thirty (30) days" in item.findings[0].suggestion


@pytest.mark.parametrize(
    ("text", "quote"),
    [
        ("A ship shall pay its dues within thirty (30) days", ...),
        ("A pilot must carry the ship's papers ashore.", "carry the ship's papers ashore"),
    ],
)
def test_a_quote_cannot_hide_the_rest_of_its_sentence(text, quote):
    assert checks(against_rules(requirement(text, quote)).items[0]) == {"negation_changed": "high"}


@pytest.mark.parametrize(
    "quote",
    [
        "A pilot shall not: (a) board at night",
        "a pilot shall not board at night.",
        "A pilot shall not […] board at\nnight",
    ],
)
def test_a_quote_is_found_over_blocks_and_omissions(quote):
    assert against_rules(requirement("A pilot must not board at night.", quote)).items[0].status == "passed"


def test_an_altered_quote_shows_the_nearest_passage_and_the_difference():
    result = against_rules(requirement(DUES.replace("its dues", "a deposit")))
    finding = result.items[0].findings[0]
    assert finding.check == "quote_not_in_source"
    assert [(c.output.strip(), c.source.strip()) for c in finding.difference if c.output != c.source] == [
        ("a deposit", "its dues")
    ]
    assert marked(result, result.items[0], "mismatch") == ["its dues"]


def test_a_quote_must_match_whole_words():
    data = {"requirements": [requirement("2 km")], "chunks": CHUNKS}
    assert "quote_not_in_source" in checks(report(data).items[0])


@pytest.mark.parametrize("written", ["112", "1.12", "-12", "1, 2"])
def test_a_quote_must_match_whole_figures(written):
    data = {
        "requirements": [requirement("12 km is its range")],
        "source_text": f"So {written} km is its range.",
    }
    assert "quote_not_in_source" in checks(report(data).items[0])


@pytest.mark.parametrize(("between", "found"), [(10, True), (200, False)])
def test_an_omission_does_not_join_distant_rules(between, found):
    text = f"A pilot shall board. {'Tugs carry a radio. ' * between}Ships pay their dues."
    data = {"requirements": [requirement("A pilot shall … pay their dues")], "source_text": text}
    assert ("quote_not_in_source" not in checks(report(data).items[0])) == found


def test_chunks_cited_wrongly_unknown_or_not_at_all():
    cited = [
        requirement("Barges shall show a light.", source_chunk_id="a"),
        requirement("Tugs shall carry a radio.", source_chunk_id="z"),
    ]
    result = report({"requirements": cited, "chunks": CHUNKS})
    assert [(f.check, f.severity, f.suggestion) for f in result.items[0].findings] == [
        ("quote_wrong_chunk", "low", "b")
    ]
    assert result.metrics["coverage"] == pytest.approx(1 / 3)
    (uncited,) = result.items[2:]
    assert (uncited.id, checks(uncited)) == ("b", {"chunk_uncovered": "medium"})
    assert [choice.verdict for choice in uncited.choices] == ["reject", "approve"]
    assert [(c["requirements"], c["obligation"]) for c in result.native["coverage_map"]] == [
        (1, True),
        (0, True),
        (0, False),
    ]


def test_when_no_id_matches_quotes_are_located_by_text_and_the_report_says_so():
    result = report(
        {"requirements": [requirement("Barges shall show a light.", source_chunk_id="z")], "chunks": CHUNKS}
    )
    assert result.native["chunks_with_zero_extractions"] == ["a", "c"]
    assert "quotes_located" in checks(result) and result.items[0].findings == []


def test_the_wrong_source_is_named_as_the_likely_cause():
    result = against_rules(*(requirement(f"Farmers must fence field{n}.") for n in range(5)))
    assert checks(result)["source_mismatch"] == "critical"


def test_without_a_source_a_quote_that_is_the_description_is_unassessed():
    result = report(
        [
            requirement(DUES),
            requirement("Tugs must wait.", "Tugs shall wait."),
            requirement("Go on now.", None),
        ]
    )
    assert [(item.status, item.details["needs_source"]) for item in result.items] == [
        ("unassessed", True),
        ("passed", False),
        ("flagged", True),
    ]
    assert "quotes_not_verified" in checks(result)


@pytest.mark.parametrize(
    ("attributes", "changed"),
    [
        ({"timeline_value": 5, "timeline_unit": "business_days"}, False),
        ({"value": 0.995}, False),
        ({"threshold_value": "99.5%", "_note": "7 days"}, False),
        ({"threshold_value": 5, "threshold_unit": "calendar days"}, True),
        ({"threshold_value": 99.9}, True),
        ({"threshold_value": "100%"}, True),
        ({"effective_date": "2027-01-01"}, True),
    ],
)
def test_attributes_are_compared_too(attributes, changed):
    item = report(
        [requirement("99.5% of forms must be filed in five business days.", attributes=attributes)]
    ).items[0]
    assert ("number_changed" in checks(item)) == changed


@pytest.mark.parametrize(
    ("rule_type", "text", "attributes", "entry", "finding"),
    [
        ("data_quality_threshold", "Errors must be 0.", {"value": 0, "metric_type": "errors"}, None, None),
        ("data_quality_threshold", "Data must be of high quality.", {}, "high", "medium"),
        ("update_timeline", "Update the list within 3 days.", {}, "medium", "low"),
        ("update_timeline", "The list must be kept fresh.", {}, "medium", "medium"),
        (
            "documentation_requirement",
            "A log must be kept when ships dock.",
            {"trigger": "x"},
            "medium",
            "low",
        ),
        ("duty", "‘Berth’ means a place where a ship may lie.", {}, "medium", "medium"),
        ("duty", "On entend par « quai » le bord de la darse.", {}, "medium", "medium"),
        ("duty", "All forms must be sent by means of the portal.", {}, None, None),
    ],
)
def test_testability(rule_type, text, attributes, entry, finding):
    result = report([requirement(text, rule_type=rule_type, attributes=attributes)])
    assert [issue["severity"] for issue in result.native["testability_issues"]] == ([entry] if entry else [])
    assert next((f.severity for f in result.items[0].findings if f.check == "untestable"), None) == finding


def test_an_unfilled_attribute_is_suggested_from_the_text():
    item = report([requirement("Update the list within three days.", rule_type="update_timeline")]).items[0]
    assert item.findings[0].suggestion == "three days"


def test_vague_words_and_fragments_are_low():
    item = report([requirement("keep adequate records,", rule_type="ownership_category")]).items[0]
    assert checks(item) == {"vague_wording": "low", "fragment": "low", "attribute_missing": "low"}


def test_entities_are_counted_by_attribute_values_not_notes():
    rows = [
        requirement("Pay it.", attributes=a)
        for a in ({"on": ["ship_owners"]}, {"_n": "ship"}, {"on": "shipment"})
    ]
    data = {"requirements": rows, "schema_map": {"entities": [{"name": "Ship"}, {"discovered_label": "Tug"}]}}
    assert report(data).native["schema_coverage"] == {"Ship": 1, "Tug": 0}


class Scripted:
    name = "scripted"

    def __init__(self, answer):
        self.answer, self.batches = answer, []

    def judge(self, claims):
        self.batches.append([claim.text for claim in claims])
        return [self.answer] * len(claims)


ASKED = [
    requirement("Pilots must not climb aboard in darkness.", "board at night"),
    requirement(DUES),
    requirement(DUES.replace("shall", "may"), DUES),
]


def test_the_judge_is_asked_once_and_only_about_rewordings():
    judge = Scripted(Judgment("not_stated", 0.2, "It is silent."))
    finding = against_rules(*ASKED, judge=judge).items[0].findings[0]
    assert judge.batches == [[ASKED[0]["rule_description"]]]
    assert (finding.check, finding.severity, finding.certainty) == ("unsupported", "medium", 0.8)


def test_a_failed_judge_gives_no_score_and_keeps_what_was_computed():
    result = against_rules(*ASKED, judge=Scripted(Failure("The server is down.")))
    assert (result.status, result.score, result.failures) == ("incomplete", None, ["The server is down."])
    assert result.items[0].status == "unassessed" and "modality_changed" in checks(result.items[2])


def test_the_fingerprint_follows_content_not_ids():
    def fingerprint(source, **fields):
        return (
            report({"requirements": [requirement("A ship shall pay", **fields)], "source_text": source})
            .items[0]
            .fingerprint
        )

    assert fingerprint(RULES, id="A") == fingerprint("A preface.\n\n" + RULES, id="B", confidence=0.9)
    assert fingerprint(RULES) != fingerprint(RULES.replace("shelter", "fuel"))


def test_a_date_among_the_attributes_is_not_set_against_an_amount():
    wrong = requirement("The owner must pay EUR 12,500.", attributes={"deadline": "2027-03-25"})
    [message] = [
        finding.message for finding in report([wrong]).items[0].findings if "2027" in finding.message
    ]
    assert "12,500" not in message
