from pathlib import Path

import pytest

import evaluators
from secondread.samples.citations import runs

RUNS = dict(runs(Path(__file__).parents[2] / "data" / "citations"))
PLANTED = {
    "v1": [
        {"snippet_altered", "party_argument"},
        {"block_missed", "snippet_altered"},
        {"not_reconstructable", "block_missed"},
        {"block_missing", "snippet_not_found"},
        {"snippet_wrong_block", "snippet_altered"},
        set(),
    ],
    "v2": [set(), {"party_argument"}, set(), {"snippet_altered"}, set(), set()],
    "v4": [set(), set(), {"party_argument"}, set(), set(), {"snippet_altered"}],
}


def test_versions_come_oldest_first():
    assert list(RUNS) == ["v1", "v2", "v3", "v4"]


@pytest.mark.parametrize("version", PLANTED)
def test_samples_are_flagged_for_what_was_planted_and_nothing_else(version):
    for data, planted in zip(RUNS[version], PLANTED[version], strict=True):
        report = evaluators.evaluate(data)
        assert {f.check for item in report.items for f in item.findings if f.flags} == planted
        assert (report.status == "passed") == (not planted)


def test_the_third_version_shifts_the_numbering():
    *shifted, sound = map(evaluators.evaluate, RUNS["v3"])
    for report in shifted:
        assert report.status == "failed"
        assert report.findings[0].message.startswith("8 citations point 2 blocks too early.")
    assert sound.score == 100
