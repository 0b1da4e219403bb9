import json
from contextlib import closing

import pytest

import secondread
from evaluators import InputError
from evaluators.correction import Fix
from secondread import wording
from secondread.analytics.trends import check_trends, trend
from secondread.norms.jobs import wait_for
from secondread.norms.new_assessment import submit
from secondread.review.fixes import check_fix
from secondread.review.people import ForbiddenError, Person
from secondread.settings.firm_rules import FirmRules
from secondread.store.audit.trail import latest_entries
from secondread.store.audit.verification import verify
from secondread.store.database import Database
from secondread.store.reports.reader import ReportFilter, list_reports, load_report
from secondread.store.reports.unchecked import unchecked_in_run
from secondread.store.reviews.queue import ItemFilter, find_items
from secondread.store.stats.flags import firm_checks
from secondread.store.stats.trends import TrendFilter
from secondread.ui.desk.cards import card
from secondread.unchecked import count_unchecked
from tests.cli.test_cli import invoke
from tests.firm.making import RESTORE, RTO, TEST, faulty_inputs, statuses
from tests.firm.test_checks import CHANGED
from tests.firm.test_rubrics import PERIOD, ROWS, answering, has_figure
from tests.model_server import ModelServer

LEAD = Person(name="Lead")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "db.duckdb"


def opened(path):
    return closing(Database(path))


def test_entries_lie_over_the_file_survive_a_restart_and_are_audited(db):
    file = {"checks": {"duplicate": "high"}, "glossary": {"RTO": "return to office", "BCP": "plan"}}
    rules = FirmRules(db, config := dict(file))
    rules.set_check(LEAD, "requirements", "duplicate", "off")
    rules.set_term(LEAD, " RTO ", "recovery time objective")
    rules.set_rubric(LEAD, PERIOD)
    rules.set_sampling(LEAD, 0.02, 0.25)
    assert config["checks"] == {"duplicate": "high", "requirements.duplicate": "off"}
    assert config["glossary"] == {"BCP": "plan", "RTO": "recovery time objective"}
    assert (FirmRules(db, dict(file)).current, db.policy.second_opinions) == (rules.current, 0.25)

    rules.remove(LEAD, "glossary", "RTO")
    assert config["glossary"]["RTO"] == "return to office"
    trail = [(e.actor, e.action, *json.loads(e.details)["values"]) for e in reversed(latest_entries(db, 9))]
    changed = [
        ("Lead", "change settings", n)
        for n in ("requirements.duplicate", "RTO", "No period", "second_opinions")
    ]
    assert trail == [*changed, ("Lead", "remove settings", "RTO")]
    assert verify(db, None).problem is None


def test_a_reviewer_or_a_mistake_changes_nothing(db):
    rules, reviewer = FirmRules(db, {}), Person(name="Reviewer", role="reviewer")
    for change in (
        lambda: rules.set_check(reviewer, "requirements", "duplicate", "off"),
        lambda: rules.set_term(reviewer, "RTO", "objective"),
        lambda: rules.set_rubric(reviewer, PERIOD),
        lambda: rules.set_sampling(reviewer, 1, 1),
        lambda: rules.remove(reviewer, "checks", "requirements.duplicate"),
    ):
        with pytest.raises(ForbiddenError):
            change()
    for change in (
        lambda: rules.set_check(LEAD, "summaries", "gate_missed", "off"),
        lambda: rules.set_term(LEAD, "RTO", " "),
        lambda: rules.set_sampling(LEAD, 2, 0),
    ):
        with pytest.raises(InputError):
            change()
    assert (rules.saved, latest_entries(db, 1)) == ({}, [])


def test_the_setting_of_a_removed_rubric_stops_nothing(db):
    rules = FirmRules(db, config := {})
    rules.set_rubric(LEAD, PERIOD)
    rules.set_check(LEAD, "summaries", "rubric:No period", "off")
    rules.remove(LEAD, "rubrics", "No period")
    assert config == {"checks": None, "glossary": None, "rubrics": None}


def test_commands_follow_saved_rules_and_changed_rules_make_a_new_report(path, tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(CHANGED))

    def printed():
        return json.loads(
            invoke("evaluate", tmp_path / "a.json", "--db", path, "--run", "r", "--json").stdout
        )

    assert "checks" not in printed()["settings"]
    with opened(path) as db:
        rules = FirmRules(db, {})
        rules.set_check(LEAD, "requirements", "number_changed", "off")
        rules.set_sampling(LEAD, 1, 0)
    assert printed() == printed()
    report = secondread.evaluate(CHANGED, db=path, run="other", settings={})
    assert statuses(report) == ["passed", "unassessed", "flagged"]
    with opened(path) as db:
        newer, _ = list_reports(db, ReportFilter(run="r"), 9)
        assert [item.sampling_probability for item in find_items(db, ItemFilter(report=newer.id), 9)].count(
            1
        ) == 2
        assert unchecked_in_run(db, newer.run_id) == count_unchecked(report)


def test_a_rubric_is_a_check_in_the_queue_and_the_trends(path):
    with ModelServer(answering(has_figure)) as server:
        secondread.evaluate(ROWS, db=path, run="r", settings=server.settings() | {"rubrics": [PERIOD]})
    with opened(path) as db:
        [check] = firm_checks(db, "requirements")
        [item] = find_items(db, ItemFilter(check=check), 9)
        whole = trend(db, TrendFilter(kind="requirements"))
        _, [found] = check_trends(db, whole, next(iter(whole.runs)))
        assert (item.text, card(db, item).check_titles[check]) == (RESTORE, "No period")
        assert (wording.check_title(found.kind, found.check), firm_checks(db, "norms")) == ("No period", [])


def test_a_fix_is_checked_under_the_rules_of_its_report(path):
    secondread.evaluate(CHANGED, db=path, settings=RTO)
    with opened(path) as db:
        [item] = find_items(db, ItemFilter(check="number_changed"), 9)
        fix = Fix(
            **card(db, item).offer.draft.model_dump()
            | {"text": TEST.replace("recovery time objective", "RTO")}
        )
        assert check_fix(db, {}, item, fix).status == "passed"


def test_an_assessment_follows_the_rules_and_names_the_rubrics_that_it_leaves_out(db):
    data = faulty_inputs("norms")[0]
    job = submit(db, {"checks": {"facts_missing": "critical"}, "rubrics": [PERIOD]}, data)
    wait_for(db, job.assessment.id, 60)
    report = load_report(db, list_reports(db, ReportFilter(), 1)[0].id)
    assert {f.severity for item in report.items for f in item.findings} == {"critical"}
    assert "“No period” was not checked" in report.findings[-1].message
