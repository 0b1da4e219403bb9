"""A run as a stream of reports with their items, whoever has the database open."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import TypeVar

from evaluators.correction import Original
from evaluators.registry import EVALUATORS
from secondread.server.access import call
from secondread.store.database import Database
from secondread.store.reports import exports
from secondread.store.reports.exports import Head, ItemsWanted, ReportsWanted, Scope
from secondread.store.reviews.queue import StoredItem

Request = TypeVar("Request")
Result = TypeVar("Result")
Store = Database | Path


def ask(store: Store, operation: Callable[[Database, Request], Result], request: Request) -> Result:
    return call(store, operation, request) if isinstance(store, Path) else operation(store, request)


def reports(store: Store, scope: Scope, *, to_correct: bool) -> Iterator[tuple[Head, Iterable[StoredItem]]]:
    """Yield each report with its items, which must be read before the next report is asked for.

    `to_correct` adds the inputs, and leaves out the items without a final verdict.
    """
    wanted = ReportsWanted(scope=scope, with_inputs=to_correct)
    while heads := ask(store, exports.report_page, wanted):
        items = _items(store, ItemsWanted(reports=[head.id for head in heads], only_decided=to_correct))
        groups = groupby(items, lambda item: item.report_id)
        group = next(groups, None)
        for head in heads:
            if group and group[0] == head.id:
                yield head, group[1]
                group = next(groups, None)
            else:
                yield head, ()
        wanted.after = heads[-1].id


def own_items(store: Store, report: int) -> Iterator[StoredItem]:
    """Yield all of a report's items, decided or not. Nothing is loaded until one is asked for."""
    every = _items(store, ItemsWanted(reports=[report], only_decided=False))
    return (item for item in every if item.position is not None)


def _items(store: Store, wanted: ItemsWanted) -> Iterator[StoredItem]:
    while True:
        page = ask(store, exports.item_page, wanted)
        yield from page
        if len(page) < exports.ITEMS_A_PAGE:
            return
        wanted.after = page[-1].key


def original_of(head: Head) -> Original:
    assert head.input
    data = head.input.unpack()
    return Original(data, EVALUATORS[head.kind].read(data))
