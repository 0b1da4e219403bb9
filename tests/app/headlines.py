"""A further evaluator, written as a module of `evaluators` would be."""

from pydantic import BaseModel

from evaluators.evaluator import Evaluator
from evaluators.files.tables.layout import Column, Layout
from evaluators.report import Finding, Item, Report


class Limits(BaseModel):
    longest: int = 20


def check_headlines(issue, judge, limits):
    too_long = Finding(check="too_long", severity="medium", message="It doesn't fit on a line.")
    items = [
        Item.of(text, text, [too_long] * (len(text) > limits.longest), evidence=None)
        for text in issue["headlines"].splitlines()
    ]
    share = sum(item.status == "passed" for item in items) / len(items)
    status = "passed" if share == 1 else "flagged"
    paper = issue.get("paper", "Gazette")
    return Report(
        kind="headlines", subject=paper, status=status, score=100 * share, judge=judge.name, items=items
    )


EVALUATOR = Evaluator(
    kind="headlines",
    version="1",
    item_noun="headline",
    checks={"too_long": "Too long"},
    settings=Limits,
    section="headlines",
    recognises=lambda data: isinstance(data, dict) and "headlines" in data,
    read=lambda data: data,
    evaluate=check_headlines,
    tables=[
        Layout(
            "a front page", (Column("Headlines", ("headlines",), needed=True), Column("Paper", ("paper",)))
        )
    ],
)
