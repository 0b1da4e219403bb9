"""The earlier form of an item that has changed since its verdict."""

import pytest

from evaluators.report import Item
from secondread.ui.desk.changes import earlier_form
from secondread.ui.view import View
from tests.review.steps import FIRST, give, keep, plain_report

RENT = "The tenant must pay the rent on the first day of each month."
REWORDED = "The tenant must pay the rent by the fifth day of each month."
UNRELATED = "The landlord must repair the roof at the end of each year."


@pytest.mark.parametrize(
    ("kind", "text", "found"),
    [("summaries", REWORDED, True), ("summaries", UNRELATED, False), ("test", UNRELATED, True)],
)
def test_a_statement_is_no_form_of_another_for_standing_in_its_place(db, kind, text, found):
    def stored(run, text):
        item = Item(id="S1", text=text, status="flagged", risk=0.5, fingerprint=text)
        return keep(db, run, plain_report([item]).model_copy(update={"kind": kind}))[0]

    give(db, FIRST, stored("one", RENT), "reject")
    assert (earlier_form(db, stored("two", text), View()) is not None) == found
