import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluators.errors import InputError
from evaluators.files import File
from evaluators.judges import Failure, make_judge
from evaluators.judges.calibration.accuracy import calibrate
from evaluators.judges.calibration.agreement import Confusion, auc
from evaluators.judges.calibration.labelled import read_labelled
from evaluators.judges.rules import RulesJudge
from evaluators.judges.weights import shipped

SOURCE = "Le loyer est de 900 euros. Le bail est résilié."
ROWS = [
    {"id": "007", "source": SOURCE, "claim": "Le bail est résilié.", "supported": True, "language": "fr"},
    {
        "id": "b",
        "source": "The roof leaks.",
        "claim": "The roof leaks.",
        "supported": False,
        "language": "en",
    },
    {
        "id": "c",
        "source": SOURCE,
        "claim": "Le loyer est de 950 euros.",
        "supported": False,
        "language": "fr",
    },
]
LINES = "\n".join(map(json.dumps, ROWS))


def read(name, text, encoding="utf-8"):
    return read_labelled(File.holding(name, text.encode(encoding)))


def test_the_measures_of_a_worked_example():
    confusion = Confusion(true_positives=40, false_negatives=10, false_positives=20, true_negatives=30)
    assert confusion.balanced_accuracy() == pytest.approx(0.7)  # (0.8 + 0.6) / 2
    assert confusion.kappa() == pytest.approx(0.4)  # (0.7 - 0.5) / (1 - 0.5)
    # Wilson gives 0.670 to 0.888 and 0.462 to 0.724:
    # 0.7 - hypot(0.130, 0.138) / 2, 0.7 + hypot(0.088, 0.124) / 2
    assert confusion.interval() == pytest.approx((0.605, 0.776), abs=0.001)
    assert auc([True, True, False, False], [0.9, 0.4, 0.4, 0.1]) == 0.875  # Three wins and a tie, of four.


def test_a_few_rows_without_a_mistake_still_leave_doubt():
    low, high = Confusion.of([(True, True), (False, False)] * 3).interval()
    assert low < 0.75
    assert high == pytest.approx(1)


def test_rows_of_one_class_give_no_measure():
    confusion = Confusion.of([(True, True)] * 5)
    assert [confusion.balanced_accuracy(), confusion.interval(), confusion.kappa(), auc([True], [0.9])] == [
        None
    ] * 4


@given(st.lists(st.tuples(st.booleans(), st.booleans())))
def test_the_area_under_yes_or_no_answers_is_their_balanced_accuracy(pairs):
    area = auc([truth for truth, _ in pairs], [float(answer) for _, answer in pairs])
    assert area == pytest.approx(Confusion.of(pairs).balanced_accuracy())


def test_rows_are_judged_and_predicted_in_their_own_order():
    told = []
    result = calibrate(read("rows.jsonl", LINES), make_judge("rules"), lambda *counts: told.append(counts))
    assert [(p.id, p.supported) for p in result.predictions] == [("007", True), ("b", True), ("c", False)]
    assert result.confusion == Confusion(
        true_positives=1, false_negatives=0, false_positives=1, true_negatives=1
    )
    assert (result.judge, result.balanced_accuracy, result.failures) == ("rules", 0.75, {})
    assert told[-1] == (3, 3)


def test_a_failed_row_is_counted_and_never_scored():
    class Failing(RulesJudge):
        def judge(self, claims):
            answers = super().judge(claims)
            return [
                Failure("No reply.") if c.language == "en" else a
                for c, a in zip(claims, answers, strict=True)
            ]

    result = calibrate(read("rows.jsonl", LINES), Failing())
    assert (result.rows, result.failures, result.balanced_accuracy) == (3, {"b": "No reply."}, 1)
    assert result.predictions[1].model_dump() == {
        "id": "b",
        "probability": None,
        "supported": None,
        "outcome": "unchecked",
        "evidence": [],
    }
    assert result.outcomes.faulty.total == 1


def test_each_row_gets_its_outcome_and_the_ranges_of_its_likeliest_provisions():
    source = (
        "# Lease\n\n## Article 1\n\nThe **tenant** shall not:\n\n- sublet the shop;\n- keep animals.\n\n"
        "## Article 2\n\nThe [rent](#rent) is EUR 900 a month."
    )
    claims = {
        "The rent is EUR 900 a month.": None,
        "The rent is EUR 950.": "figure",
        "Animals are banned.": None,
    }
    rows = [{"source": source, "claim": c, "supported": not f, "fault": f} for c, f in claims.items()]
    result = calibrate(read("rows.json", json.dumps(rows)), make_judge("rules"))
    assert [p.outcome for p in result.predictions] == ["backed", "flagged", "unchecked"]
    assert [source[slice(*p.evidence[0])] for p in result.predictions[1:]] == [
        "The [rent](#rent) is EUR 900 a month.",
        "The **tenant** shall not:\n\n- sublet the shop;\n- keep animals.",
    ]
    assert (result.outcomes.rightly_backed, result.outcomes.rightly_flagged) == (1, 1)
    assert list(result.splits) == ["fault"]
    assert result.splits["fault"]["figure"].faulty.flagged == 1


def test_a_list_a_spreadsheets_csv_and_windows_lines_give_the_same_rows():
    table = (
        f"Our labels\r\n\r\nID;Source;Claim;Supported;Language\r\n"
        f"007;{SOURCE};Le bail est résilié.;VRAI;French\r\n;;;;\r\n"
        f"b;The roof leaks.;The roof leaks.;no;EN\r\nc;{SOURCE};Le loyer est de 950 euros.;0;fr-BE\r\n"
    )
    clean = read("rows.jsonl", LINES)
    assert read("rows.json", json.dumps(ROWS, indent=2)) == clean
    assert read("rows.csv", table, "cp1252") == clean
    assert read("rows.jsonl", LINES.replace("\n", "\r\n\r\n"), "utf-8-sig") == clean


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.jsonl", "\n", "has no rows"),
        ("a.jsonl", LINES + "\n{oops", "line 4 is not valid JSON: column 2"),
        ("a.jsonl", LINES + "\n" + LINES, "line 4: id: '007' is used twice"),
        ("a.jsonl", '{"source": "a", "claim": "b"}', "line 1: supported: is missing"),
        ("a.json", '[{"source": "a", "claim": " ", "supported": true}]', "row 1: claim"),
        ("a.json", "[3]", "row 1: the input: should be an object"),
        (
            "a.csv",
            "source,claim,supported\na,b,maybe",
            "line 2: supported: should be true or false, not 'maybe'",
        ),
        ("a.csv", "source,claim,label\na,b,yes", "has no column named supported"),
    ],
)
def test_bad_rows_are_refused_by_line_and_field(name, text, message):
    with pytest.raises(InputError, match=message):
        read(name, text)


@pytest.mark.parametrize("name", ["rules", "local"])
def test_the_shipped_figures_lie_within_their_intervals(name):
    measured = shipped(name).accuracy
    assert {"contractnli", "ragtruth_summ", "rte3_fr", "sick_nl"} <= {entry.dataset for entry in measured}
    assert all(0.5 < entry.interval[0] < entry.balanced_accuracy < entry.interval[1] for entry in measured)


def test_the_figures_and_the_local_package_are_had_without_torch():
    code = (
        "import sys, evaluators.judges.local, evaluators.judges.weights as weights;"
        "weights.shipped('local'); sys.exit('torch' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
