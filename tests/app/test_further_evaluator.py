"""The design's claim: a new evaluator is one registration, and nothing else has to change."""

import json
from contextlib import closing

import pytest
from streamlit.testing.v1 import AppTest

from evaluators.evaluator import Hints
from evaluators.files import File, mapped
from evaluators.judges import make_judge
from evaluators.registry import EVALUATORS
from secondread.analytics.trends import trend
from secondread.batch.runner import Workers, run_batch
from secondread.intake import parcels, walk_files
from secondread.store.database import Database
from secondread.store.reviews.queue import ItemFilter, find_items
from secondread.store.stats.trends import TrendFilter
from secondread.ui.desk.cards import card
from secondread.ui.upload.columns import preview
from tests.app import headlines
from tests.cli.test_cli import invoke


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(EVALUATORS, "headlines", headlines.EVALUATOR)


def evaluated(file):
    found = parcels(walk_files([file]), Hints())
    outcomes = run_batch(found, make_judge("rules"), {}, None, Workers(1))
    return [(outcome.report.subject, outcome.report.status) for outcome in outcomes]


def test_it_reaches_the_cli_the_store_the_queue_and_the_trends(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps({"headlines": "Appeal fails\nCourt gives tenants more time"}))
    (tmp_path / "config.yaml").write_text("headlines: {longest: 15}")
    path = tmp_path / "db.duckdb"
    result = invoke("evaluate", tmp_path / "a.json", "--db", path, "--config", tmp_path / "config.yaml")
    assert (result.exit_code, "headlines" in result.stdout) == (0, True)

    with closing(Database(path)) as db:
        [item] = find_items(db, ItemFilter(kind="headlines", check="too_long"), 10)
        shown = card(db, item)
        [[point]] = trend(db, TrendFilter(kind="headlines")).lines.values()
    assert (shown.noun, shown.text) == ("headline", "Court gives tenants more time")
    assert (point.sums.n, point.sums.total) == (1, 50)


def mapping_form(table):
    import streamlit as st

    from secondread.ui.upload.columns import ask_columns

    st.session_state.headers = ask_columns(table, "t", expanded=True)


def test_its_columns_can_be_mapped_on_the_upload_page():
    table = File.holding("t.csv", b"Krant;Kop\nPost;Appeal fails\nEcho;Court gives tenants more time\n")
    page = AppTest.from_function(mapping_form, args=[preview(table)], default_timeout=60).run()
    page.radio[0].set_value(headlines.EVALUATOR.tables[0]).run()
    assert [box.label for box in page.selectbox] == ["Headlines", "Paper"]
    page.selectbox[0].set_value("kop")
    page.selectbox[1].set_value("krant").run()
    page.button[0].click().run()
    assert evaluated(mapped(table, page.session_state.headers)) == [("Post", "passed"), ("Echo", "flagged")]
