from secondread.review.people import Person
from secondread.store.audit.verification import verify
from secondread.store.reports.reader import ReportFilter, list_reports
from secondread.store.reports.unchecked import unchecked_in_run
from secondread.store.reviews.queue import ItemFilter, find_items, next_items
from secondread.store.stats.overview import run_figures
from secondread.store.stats.spot_checks import draw_spot_checks
from secondread.store.stats.verdicts import StatsFilter
from secondread.store.stats.workload import backlogs
from secondread.unchecked import ways_out
from tests.analytics.making import decide, item, keep, keys, report


def to_read(text):
    return item(text, assessed=False, queue_unchecked=True)


def ids(db, **wanted):
    return [one.id for one in find_items(db, ItemFilter(**wanted), 100)]


def test_unchecked_items_wait_after_every_flagged_one_in_each_order(db):
    first = report("a", items=[to_read("a1"), item("a2", "wrong"), item("a3")])
    keep(db, "run", [first, report("b", items=[to_read("b1"), item("b2", "wrong", "medium")])])
    assert ids(db) == ids(db, order="subject") == ["a2", "b2", "a1", "b1"]
    assert (ids(db, why="unchecked"), ids(db, why="flagged")) == (["a1", "b1"], ["a2", "b2"])
    assert ids(db, state="all")[-1] == "a3"
    known, by_subject = keys(db, "run"), ItemFilter(order="subject")
    assert [one.id for one in next_items(db, by_subject, 9, [known["a2"]])] == ["b2", "a1", "b1"]
    assert [one.id for one in next_items(db, by_subject, 9, [known["a2"], known["b2"]])] == ["a1", "b1"]
    assert [one.id for one in find_items(db, by_subject, 9, after=known["b2"])] == ["a1", "b1"]


def test_they_are_never_spot_checks(db):
    items = [to_read("queued"), item("not queued", assessed=False), item("backed")]
    keep(db, "drawn", [report("a", items=items, status="flagged")], spot_checks=1)
    assert ids(db, why="spot_check") == ["not queued", "backed"]
    assert ids(db, why="unchecked") == ["queued"]
    assert ids(db, why="unchecked", state="all") == ["queued", "not queued"]
    [saved] = keep(db, "later", [report("a", items=items, status="flagged")])
    assert draw_spot_checks(db, Person(name="lead"), saved.run_id, "citations", 10) == 2


def test_a_report_gets_no_item_of_its_own_for_being_unchecked(db):
    keep(db, "flagged", [report("a", items=[to_read("one")], status="flagged")])
    keep(db, "failed", [report("a", items=[to_read("one")], status="failed")])
    assert (ids(db, run="flagged"), ids(db, run="failed")) == (["one"], ["report", "one"])


def test_a_verdict_that_is_undone_puts_the_item_back_in_the_queue(db):
    keep(db, "run", [report("a", items=[to_read("one"), item("two", assessed=False)], status="flagged")])
    for key in keys(db, "run").values():
        decide(db, key, "reopen", supersedes=decide(db, key, "approve").id)
    assert ids(db) == ["one"]
    assert verify(db, None).problem is None


def test_lists_and_the_backlog_count_them_apart(db):
    items = [to_read("one"), item("two", assessed=False), item("three", "wrong"), item("four")]
    keep(db, "run", [report("a", items=items)])
    [listed], [run] = list_reports(db, ReportFilter(), 9), run_figures(db)
    [backlog] = backlogs(db, StatsFilter())
    assert (listed.item_count, listed.flagged_count, listed.unchecked_count) == (4, 1, 2)
    assert (run.items, run.unchecked, run.pending, run.pending_unchecked) == (4, 2, 2, 1)
    assert (backlog.waiting, backlog.unchecked) == (2, 1)


def test_a_run_names_the_remedy_for_each_cause(db):
    def one(subject, details=None, **fields):
        return report(subject, items=[item(subject, assessed=False, details=details or {})], **fields)

    reports = [
        *(one(judge, judge=judge, kind="summaries") for judge in ("rules", "local", "llm")),
        one("teaching", judge="rules"),
        one("failed", judge="llm", status="incomplete"),
        one("left out", {"to_read": []}),
        one("no source", {"needs_source": True}, kind="requirements"),
    ]
    [saved, *_] = keep(db, "run", reports)
    said = ways_out(unchecked_in_run(db, saved.run_id), as_options=True)
    assert [line.partition("was not checked. ")[2] for line in said] == [
        "The judge failed. To check it, evaluate again.",
        "The rules judge could not tell; --judge llm would read it.",
        "Only a sample was judged. To check it, turn sampling off in the settings.",
        "No source was given. To check it, evaluate again with --source FILE.",
        "The llm judge could not tell, so a person has to read it.",
        "The local judge could not tell; --judge llm would read it.",
        "The rules judge could not tell; --judge local or --judge llm would read it.",
    ]
