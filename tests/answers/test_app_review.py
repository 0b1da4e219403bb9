import pytest

import evaluators
from secondread.analytics.comparison import ComparisonRequest, compare
from secondread.analytics.trends import trend
from secondread.review.people import Person
from secondread.store.reports.reader import load_report
from secondread.store.reviews.queue import ItemFilter, find_items
from secondread.store.stats.overview import run_figures
from secondread.store.stats.trends import TrendFilter, filter_options
from secondread.texts.approval import SignoffRefusedError, approval_of, sign_off
from secondread.texts.certificate import certificate
from secondread.texts.running import checked_text
from secondread.ui.desk.cards import card
from secondread.ui.insights.trend_chart import measure_name
from tests.answers.demo import ANSWER, MEMO, MENDED_ANSWER, MENDED_MEMO, saying
from tests.export.conftest import Desk
from tests.lease import BACKED, summary
from tests.monitoring.test_prometheus import exported

SIGNER = Person(name="signer")


@pytest.fixture
def desk(db, tmp_path):
    return Desk(db, tmp_path)


def approval(desk, item):
    return approval_of(desk.db, "answers", item.report_id)


def test_rules_find_the_planted_faults_of_the_demo_and_pass_the_mended_output():
    def flags(data):
        return [
            item.findings[0].check for item in evaluators.evaluate(data).items if item.status == "flagged"
        ]

    assert flags(ANSWER) == ["wrong_source", "number_changed"]
    assert flags(MEMO) == [
        "wrong_pinpoint",
        "not_the_holding",
        "quote_altered",
        "authority_not_found",
        "wrong_pinpoint",
    ]
    assert [evaluators.evaluate(data).status for data in (MENDED_ANSWER, MENDED_MEMO)] == ["passed"] * 2


def test_unchecked_statements_wait_after_the_flagged_ones(desk):
    desk.store(ANSWER)
    waiting = find_items(desk.db, ItemFilter(kind="answers"), 99)
    assert [item.status for item in waiting] == ["flagged", "flagged", "unassessed"]


def test_a_card_shows_the_markers_and_needs_only_the_sources_that_it_points_to(desk):
    shown = card(desk.db, saying(desk.store(ANSWER), "uncollected"))
    own = [piece.text for line in shown.layout for piece in line.cells[0] if piece.item == shown.key]
    assert shown.question == ANSWER["question"] and "notice [1]" in "".join(own)
    assert [source.needed for source in shown.sources] == [True, False, True, False]
    assert shown.suggested_edits == ["change “notice [1]” to “notice [3]”"]
    assert shown.likely_reason == "wrong_authority"
    [cited] = shown.sections[0].rows
    assert (cited.label, cited.ok) == ("[1]", False)


@pytest.mark.parametrize("count", [0, 1, 1_000])
def test_a_card_lists_any_number_of_sources(desk, count):
    contexts = [f"Locker {number} holds {number + 7} parcels." for number in range(1, count + 1)]
    last = max(count, 1)
    [item] = desk.store({"answer": f"Locker {last} holds {last + 7} parcels [{last}].", "contexts": contexts})
    sources = card(desk.db, item).sources
    assert len(sources) == count and sum(source.needed for source in sources) <= 5
    assert not sources or (sources[-1].needed and sources[-1].title.startswith(f"[{count}]"))


def test_suggested_pinpoints_are_worded_taken_and_exported(desk):
    items = desk.store(MEMO)
    in_note, in_text = saying(items, "is void"), saying(items, "six months")
    assert card(desk.db, in_note).suggested_edits == ["in footnote 2, change “para. 2” to “para. 5”"]
    assert card(desk.db, in_text).suggested_edits == ["change “(Article 3(1)” to “(Article 4(3)”"]
    assert [desk.fix(item)["status"] for item in (in_note, in_text)] == ["passed", "passed"]
    desk.review(saying(items, "Lost profit"), "reject")
    _, [again] = desk.corrected()
    text = checked_text(again).text
    assert "[^2]: Ibid., para. 5." in text and "Article 4(3)" in text and "Lost profit" not in text
    assert [item.status for item in again.items].count("flagged") == 2
    assert [row["item"] for row in desk.rows("verdicts") if row["state"] == "rejected"] == ["S3", "S7", "S8"]
    assert {"wrong_pinpoint", "quote_altered"} <= {row["check"] for row in desk.rows("findings")}


def test_a_verdict_is_carried_until_the_footnote_is_corrected(desk):
    desk.review(saying(desk.store(MEMO), "is void"), "reject")
    desk.run = "again"
    same = saying(desk.store(MEMO), "is void")
    assert same.state == "rejected"
    assert f"rejected statement {same.id}. Correct the answer" in approval(desk, same).reason
    desk.run = "mended"
    mended = saying(desk.store(MENDED_MEMO), "is void")
    assert (mended.text, mended.reviews) == (same.text, [])
    assert approval(desk, mended).approved_by == "gates"


def test_an_answer_is_signed_off_only_once_every_open_statement_is_approved(desk):
    items = desk.store(ANSWER)
    id = items[0].report_id
    page = certificate(load_report(desk.db, id), approval(desk, items[0]))
    for words in ("Not approved", "second notice [1]", "about a fortnight", ANSWER["question"]):
        assert words in page
    assert "summary" not in page.lower()
    for item in find_items(desk.db, ItemFilter(report=id), 99):
        with pytest.raises(SignoffRefusedError, match="must be cleared"):
            sign_off(desk.db, "answers", id, SIGNER)
        desk.review(item, "approve")
    assert sign_off(desk.db, "answers", id, SIGNER).approved_by == "person"


def test_a_certificate_names_the_authority_that_was_not_given():
    report = evaluators.evaluate(MEMO)
    page = certificate(report)
    assert "Marrowby Seeds" in page.partition("<dt>Cited and not given</dt>")[2].partition("</dd>")[0]
    assert "looked up online" in page and checked_text(report).sha256 in page


def test_a_certificate_withholds_what_rests_on_under_half_of_an_answer():
    vague = "Expect a reply in a fortnight or so [2]. Staff tend to be helpful [2]."
    page = certificate(evaluators.evaluate(ANSWER | {"answer": f"{ANSWER['answer'][:48]} {vague}"}))
    assert "No score" in page and "1 backed" in page and '<th scope="row">Faithfulness' not in page


def test_both_kinds_give_their_running_text_in_one_way():
    for data, noun in ((ANSWER, "answer"), (summary(*BACKED), "summary")):
        report = evaluators.evaluate(data)
        text = checked_text(report).text
        assert text == data[noun]
        assert [text[slice(*item.details["span"])] for item in report.items] == [i.text for i in report.items]


def test_trends_overview_comparison_and_metrics_know_answers(desk):
    desk.store(ANSWER, MEMO)
    desk.run = "mended"
    desk.store(MENDED_ANSWER, MENDED_MEMO)
    [options] = filter_options(desk.db)
    assert {"Citation precision", "Citation recall"} <= {measure_name(f"metric.{m}") for m in options.metrics}
    [line] = trend(desk.db, TrendFilter(kind="answers", measure="metric.citation_precision")).lines.values()
    assert line[0].sums.mean < line[1].sums.mean == 1
    figures = {run.label: (run.passed, run.pending, run.unchecked) for run in run_figures(desk.db)}
    assert figures == {"run": (0, 8, 1), "mended": (2, 0, 0)}
    [outcome] = compare(desk.db, ComparisonRequest(baseline="mended", candidate="run")).kinds
    assert (outcome.kind, outcome.paired, len(outcome.fell)) == ("answers", 2, 2)
    assert "wrong_pinpoint" in {change.check for change in outcome.checks}
    assert 'secondread_latest_run_metric{kind="answers",metric="citation_recall"} 1.0' in exported(desk.db)
