"""The demo's summaries show all three outcomes, and none that they haven't earned."""

import evaluators
from tests.summaries.texts import FAITHFUL, FAULTY, checks, marked


def test_the_faithful_samples_are_never_flagged_and_only_the_one_that_is_all_backed_passes():
    reports = [evaluators.evaluate(data) for data in FAITHFUL]
    assert [report.status for report in reports] == ["flagged", "passed", "flagged"]
    for report in reports:
        assert not any(item.findings for item in report.items)
        assert all(marked(report, item, "snippet") for item in report.items if item.status == "passed")


def test_the_faults_in_the_sources_words_are_found():
    faults = [[sorted(checks(i)) for i in evaluators.evaluate(data).items if i.findings] for data in FAULTY]
    assert faults == [
        [["number_changed"], ["reference_wrong"], ["negation_changed"]],
        [["number_changed"], ["contradicted"]],
        [["reference_wrong"], ["ungrounded"]],
    ]


def test_a_freely_worded_fault_waits_for_a_reader():
    items = [item for data in FAULTY for item in evaluators.evaluate(data).items]
    for words in ("The chief executive resigned", "Each side is left to pick up its own legal bills"):
        [item] = [item for item in items if words in item.text]
        assert (item.status, item.needs_reading) == ("unassessed", True)


def test_each_faithful_sample_scores_above_its_faulty_version():
    for faulty, faithful in zip(FAULTY, FAITHFUL, strict=True):
        assert evaluators.evaluate(faulty).score < evaluators.evaluate(faithful).score
