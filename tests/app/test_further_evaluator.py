"""The design's claim: a new evaluator is one registration, and nothing else has to change."""

import json
from contextlib import closing

from pydantic import BaseModel

from evaluators import Finding, Item, Report
from evaluators.evaluator import Evaluator
from evaluators.registry import EVALUATORS
from secondread.analytics.trends import trend
from secondread.store.database import Database
from secondread.store.reviews.queue import ItemFilter, find_items
from secondread.store.stats.trends import TrendFilter
from secondread.ui.desk.cards import card
from tests.cli.test_cli import invoke


class Limits(BaseModel):
    longest: int = 20


def check_headlines(headlines, judge, limits):
    too_long = Finding(check="too_long", severity="medium", message="It doesn't fit on a line.")
    items = [
        Item.of(text, text, [too_long] * (len(text) > limits.longest), evidence=None) for text in headlines
    ]
    share = sum(item.status == "passed" for item in items) / len(items)
    status = "passed" if share == 1 else "flagged"
    return Report(
        kind="headlines", subject="Gazette", status=status, score=100 * share, judge=judge.name, items=items
    )


HEADLINES = Evaluator(
    kind="headlines",
    version="1",
    item_noun="headline",
    checks={"too_long": "Too long"},
    settings=Limits,
    section="headlines",
    recognises=lambda data: isinstance(data, dict) and "headlines" in data,
    read=lambda data: data["headlines"],
    evaluate=check_headlines,
)


def test_it_reaches_the_cli_the_store_the_queue_and_the_trends(tmp_path, monkeypatch):
    monkeypatch.setitem(EVALUATORS, "headlines", HEADLINES)
    (tmp_path / "a.json").write_text(
        json.dumps({"headlines": ["Appeal fails", "Court gives tenants more time"]})
    )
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
