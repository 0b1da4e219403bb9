"""A record's tags, trace id and metadata, from the input to the exports."""

import json

import pytest
from python_calamine import CalamineWorkbook

from evaluators import evaluate
from evaluators.evaluator import Hints
from evaluators.files import File
from secondread.intake import norm_files, read_all, walk_files
from tests.invented import decision
from tests.lease import BACKED, FLAGGED, summary

LABELS = {"tags": {"team": "tax", "tier": 2}, "traceId": 7, "metadata": {"cost": float("nan"), "ids": [1]}}
EXPECTED = ("tax", "2", "7", {"cost": None, "ids": [1]})
REQUIREMENTS = {"requirements": [{"rule_type": "obligation", "rule_description": BACKED[0]}]}


def labels_in(row):
    return row["tags"]["team"], row["tags"]["tier"], row["trace_id"], row["metadata"]


@pytest.mark.parametrize("data", [decision(), REQUIREMENTS, summary(FLAGGED)])
def test_every_kind_gives_them_back(desk, data):
    desk.store(data | LABELS)
    assert labels_in(desk.rows("verdicts")[0]) == labels_in(desk.rows("findings")[0]) == EXPECTED


def test_a_case_gives_them_to_the_report_on_each_norm():
    case = File.holding("case.json", json.dumps({"caseInput": "We sort mail."} | LABELS).encode())
    first = next(read_all(walk_files([case]), Hints("norms", norms=norm_files("ai-act"))))
    assert labels_in(evaluate(first.data).model_dump()) == EXPECTED


@pytest.mark.parametrize(
    ("given", "tags"),
    [
        ("rag, eu", {"rag": "true", "eu": "true"}),
        ("['rag', 'eu']", {"rag": "true", "eu": "true"}),
        ([None, "", 3, ["a"], float("nan")], {"3": "true", '["a"]': "true"}),
        ({"language": "xx", "cut": "\ud83d", "none": None}, {"record.language": "xx", "cut": "\ufffd"}),
        ({"language": "en"}, {}),
    ],
)
def test_tags_of_any_shape_join_the_evaluators_own(given, tags):
    own = evaluate(summary(BACKED[0])).tags
    assert evaluate(summary(BACKED[0]) | {"tags": given}).tags == own | tags


@pytest.mark.parametrize("metadata", ["free text", [1, {"a": 2}], {"log": "x" * 40_000}])
def test_metadata_of_any_shape_reaches_excel(desk, metadata):
    desk.store(summary(FLAGGED) | {"metadata": metadata})
    sheet = CalamineWorkbook.from_path(desk.export("verdicts", "xlsx").path).get_sheet_by_index(0)
    written = metadata if isinstance(metadata, str) else json.dumps(metadata)
    assert dict(zip(*sheet.to_python()[:2], strict=True))["metadata"][:100] == written[:100]
