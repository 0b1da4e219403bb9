"""Storing invented reports, and giving verdicts on them."""

from evaluators import evaluate
from evaluators.report import Item, Report
from secondread.review.people import Person
from secondread.store.reports.runs import RunName
from secondread.store.reports.writer import Batch, Entry, save
from secondread.store.reviews.history import NewReview
from secondread.store.reviews.queue import ItemFilter, find_items, load_item
from secondread.store.reviews.submission import add_review

FIRST, SECOND, THIRD = (Person(name=name, role="reviewer") for name in ("first", "second", "third"))
LEAD = Person(name="lead")


def keep(db, run, *inputs, policy=None):
    entries = [Entry.of(data if isinstance(data, Report) else evaluate(data), {}) for data in inputs]
    save(db, Batch(run=RunName(label=run), entries=entries, policy=policy))
    return items(db, run=run, state="all", order="position")


def items(db, **wanted):
    return find_items(db, ItemFilter(**wanted), 10_000)


def give(db, by, item, verdict, **fields):
    return add_review(db, NewReview(item=item.key, verdict=verdict, **fields), by)


def state(db, item):
    return load_item(db, item.key).state


def plain_report(entries):
    return Report(kind="test", subject="s", status="flagged", score=None, judge="rules", items=entries)


def flagged(*names, **fields):
    return plain_report(
        [Item(id=name, text=name, status="flagged", risk=0.5, fingerprint=name, **fields) for name in names]
    )
