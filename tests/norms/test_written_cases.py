import pytest

from tests.norms.written_cases import CASES, concluded, found, labelled


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_the_interview_ends_as_the_case_is_labelled(case):
    conclusion, screens = concluded(case)
    corrected = case["conclusion"] | {one["field"]: one["value"] for one in case["corrections"]}
    assert found(conclusion) == labelled(corrected)
    assert len(screens) <= 15
