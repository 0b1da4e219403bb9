from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import duckdb
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import secondread
from evaluators import Finding, InputError, Item, Report, evaluate
from secondread.errors import StoreError
from secondread.store.database import Database
from secondread.store.reports.originals import original_inputs
from secondread.store.reports.reader import ReportFilter, list_reports, load_report
from secondread.store.reports.runs import RunName
from secondread.store.reports.writer import Batch, Entry, save
from secondread.store.reviews.history import NewReview
from secondread.store.reviews.queue import ItemFilter, count_items, find_items, load_item, next_items
from secondread.store.reviews.submission import ConflictError, add_review
from secondread.store.stats.overview import run_figures
from secondread.store.stats.verdicts import StatsFilter
from secondread.store.stats.workload import judge_use
from tests.invented import decision


def keep(db, *reports, run="run", version=None):
    entries = [Entry.of(report, {"subject": report.subject}) for report in reports]
    return save(db, Batch(run=RunName(label=run, pipeline_version=version), entries=entries))


def report(subject, *risks, status="flagged", score=50, **fields):
    items = [
        Item(
            id=f"{subject}{n}",
            text=f"Arrêt {subject}",
            status="flagged",
            risk=risk,
            fingerprint=f"{subject}{n}",
        )
        for n, risk in enumerate(risks)
    ]
    return Report(
        kind="test", subject=subject, status=status, score=score, judge="rules", items=items, **fields
    )


def ids(db, **wanted):
    return [item.id for item in find_items(db, ItemFilter(**wanted), 100)]


def verdict(db, key, verdict, reviewer="first", **fields):
    return add_review(db, NewReview(item=key, verdict=verdict, reviewer=reviewer, **fields))


def count(db, table):
    with db.read() as session:
        return session.column(f"SELECT count(*) FROM {table}")[0]


def test_a_report_and_its_input_come_back_whole(db):
    data = decision(wrong=2, right=1)
    original = evaluate(data)
    [saved] = save(db, Batch(run=RunName(label="run"), entries=[Entry.of(original, data)]))
    stored = load_report(db, saved.id, documents=True)
    assert stored.model_dump(include=set(Report.model_fields)) == original.model_dump()
    assert list(original_inputs(db, saved.run_id)[1]) == [("citations", original.subject, data)]


def test_inputs_and_documents_are_kept_once(db):
    data = decision()
    for label in ("one", "two"):
        save(db, Batch(run=RunName(label=label), entries=[Entry.of(evaluate(data), data)]))
    assert (count(db, "reports"), count(db, "blobs")) == (2, 3)  # The input, the decision, the settings.


def test_the_same_input_and_settings_add_nothing_to_a_run(db):
    first, twin = keep(db, report("a", 0.5), report("a", 0.5))
    [again] = keep(db, report("a", 0.5))
    [other] = keep(db, report("a", 0.5, settings={"limit": 2}))
    assert [saved.new for saved in (first, twin, again, other)] == [True, False, False, True]
    assert first.id == twin.id == again.id != other.id


def test_a_rerun_supersedes_an_incomplete_report(db):
    keep(db, report("a", 0.5, status="incomplete", score=None))
    keep(db, report("a", 0.5))
    assert [found.status for found in list_reports(db, ReportFilter(), 10)] == ["flagged"]
    assert ids(db) == ["a0"]


def test_a_failed_write_leaves_nothing(db):
    with db.write() as session:
        session.execute("DROP TABLE tag_values")
    with pytest.raises(StoreError):
        keep(db, report("a", 0.5))
    assert [count(db, table) for table in ("runs", "blobs", "reports", "items")] == [0, 0, 0, 0]


def test_a_run_keeps_its_pipeline_version(db):
    keep(db, report("a"), version="v1")
    with pytest.raises(InputError, match="pipeline version v1"):
        keep(db, report("b"), version="v2")


def test_a_report_from_python_is_timed(tmp_path):
    secondread.evaluate(decision(), db=tmp_path / "db")
    with closing(Database(tmp_path / "db")) as db:
        [use] = judge_use(db, StatsFilter())
    assert use.timed == 1 and use.seconds > 0


def test_a_report_whose_fault_lies_in_no_item_is_queued_itself(db):
    finding = Finding(check="coverage", severity="high", message="Half of it is uncited.")
    [saved, *_] = keep(db, report("a", status="failed", findings=[finding]), report("b", status="passed"))
    [item] = find_items(db, ItemFilter(), 10)
    assert (item.subject, item.position, item.findings) == ("a", None, [finding])
    assert load_report(db, saved.id).items == []


def test_the_queue_is_riskiest_first_or_one_subject_at_a_time(db):
    keep(db, report("a", 0.5, 0.8), report("b", 0.9, 0.6))
    assert ids(db) == ["b0", "a1", "b1", "a0"]
    assert ids(db, order="subject") == ["b0", "b1", "a1", "a0"]


def test_a_subject_opened_by_link_is_finished_first(db):
    keep(db, report("a", 0.5, 0.8), report("b", 0.9))
    assert [item.id for item in next_items(db, ItemFilter(order="subject"), 5, seen=[1])] == ["a1", "b0"]


@settings(max_examples=10, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.lists(st.sampled_from([0.5, 0.9]), max_size=3), min_size=1, max_size=3), st.uuids())
def test_pages_skip_and_repeat_nothing_while_items_are_decided(db, risks, run):
    keep(db, *(report(f"{run} {n} ", *some) for n, some in enumerate(risks)), run=str(run))
    wanted = ItemFilter(run=str(run), order="subject")
    expected, walked = [item.key for item in find_items(db, wanted, 100)], []
    while page := find_items(db, wanted, 2, walked[-1] if walked else None):
        walked += [item.key for item in page]
        verdict(db, walked[-1], "approve")
    assert walked == expected


def test_filters(db):
    low = Item.of("low", "x", [Finding(check="length", severity="low", message="Short.")], evidence=1)
    high = Item.of("high", "50% sûr", [Finding(check="quote", severity="high", message="No.")], evidence=1)
    keep(db, report("a", 0.5, tags={"language": "nl"}), run="one")
    keep(db, report("b", tags={"language": "fr"}).model_copy(update={"items": [low, high]}), run="two")
    assert (
        ids(db, run="one") == ids(db, run="1") == ids(db, language="NL") == ids(db, search="ARRET") == ["a0"]
    )
    assert ids(db, check="quote") == ids(db, severity="high") == ids(db, search="% sur") == ["high"]
    assert ids(db, severity="low") == ["high", "low"]
    assert ids(db, search="' OR 1=1 --") == []


def test_a_change_of_mind_is_two_rows_and_one_rejection(db):
    keep(db, report("a", 0.5))
    approval = verdict(db, 1, "approve")
    verdict(db, 1, "reject", supersedes=approval.id, correction={"block": 3})
    history = load_item(db, 1).reviews
    assert [(r.verdict, r.correction) for r in history] == [("approve", None), ("reject", {"block": 3})]
    [figures] = run_figures(db)
    assert (figures.approved, figures.rejected, figures.pending) == (0, 1, 0)


def test_no_verdict_replaces_one_that_its_reviewer_did_not_see(db):
    keep(db, report("a", 0.5))
    approval = verdict(db, 1, "approve")
    rejection = verdict(db, 1, "reject", supersedes=approval.id)
    for late in (
        {"verdict": "approve"},
        {"verdict": "approve", "supersedes": approval.id},
        {"verdict": "reopen"},
    ):
        with pytest.raises(ConflictError) as refused:
            verdict(db, 1, reviewer="second", **late)
        assert refused.value.first == rejection


def test_deferred_and_reopened_items_can_be_decided(db):
    keep(db, report("a", 0.5))
    verdict(db, 1, "defer")
    assert (ids(db), ids(db, state="deferred")) == ([], ["a0"])
    verdict(db, 1, "approve", reviewer="second")
    verdict(db, 1, "reopen", reviewer="second")
    assert ids(db) == ["a0"]
    assert verdict(db, 1, "reject").supersedes == 3


def test_of_many_verdicts_at_once_one_stands(db):
    keep(db, report("a", 0.5))
    with ThreadPoolExecutor(8) as pool:
        attempts = [pool.submit(verdict, db, 1, "approve", str(n)) for n in range(8)]
    assert sum(attempt.exception() is None for attempt in attempts) == count(db, "reviews") == 1
    assert count_items(db, ItemFilter(state="approved")) == 1


def test_threads_each_read_their_own_item(db):
    keep(db, report("a", *[0.5] * 8))
    keys = list(range(1, 9)) * 20
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda key: load_item(db, key).id, keys)) == [f"a{key - 1}" for key in keys]


def test_reports_without_a_score_are_left_out_of_the_mean(db):
    keep(
        db, *(report(name, status="passed", score=s) for name, s in zip("abc", (100, 50, None), strict=True))
    )
    [figures] = run_figures(db)
    assert (figures.mean_score, figures.scored, figures.reports) == (75, 2, 3)


@pytest.mark.parametrize(
    ("sql", "message"),
    [
        ("CREATE TABLE migrations AS SELECT 999 AS version", "newer release"),
        ("CREATE TABLE t (x INT)", "another"),
    ],
)
def test_a_database_that_is_not_ours_is_refused_untouched(tmp_path, sql, message):
    path = tmp_path / "other.duckdb"
    with closing(duckdb.connect(path)) as connection:
        connection.execute(sql)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=message):
        Database(path)
    assert path.read_bytes() == before
