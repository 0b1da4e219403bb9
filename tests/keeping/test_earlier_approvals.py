"""Summaries that release 0.1.0 approved, before every statement had to be backed."""

from contextlib import closing

import duckdb

from secondread.store.database import Database
from secondread.store.reports.reader import load_report
from secondread.store.reviews.queue import ItemFilter, find_items
from secondread.texts.approval import newest_approval
from secondread.texts.certificate import certificate
from secondread.ui.desk.cards import card
from tests.keeping.dump import RELEASES

UNSIGNED = "DELETE FROM signoffs"


def released(path, *changes):
    with closing(duckdb.connect(path)) as connection:
        for statement in (f"IMPORT DATABASE '{RELEASES / '0.1.0'}'", *changes):
            connection.execute(statement)
    return path


def test_an_approval_by_the_gates_stands_and_says_what_it_rests_on(tmp_path):
    flagged = "UPDATE items SET status = 'flagged', state = 'pending' WHERE kind = 'summaries' AND id = 'S2'"
    with closing(Database(released(tmp_path / "db", UNSIGNED, flagged))) as db:
        approval = newest_approval(db, "summaries", "lease")
        page = certificate(load_report(db, approval.report), approval)
    assert (approval.approved_by, approval.earlier_checks, approval.backed) == ("gates", True, None)
    assert "Earlier, weaker checks approved it" in approval.reason
    assert "Earlier, weaker checks approved it" in page and "“The landlord repairs the roof.”" in page
    assert 'class="status good"' not in page and " backed," not in page


def test_a_signoff_stands_even_over_a_sentence_that_was_not_assessed(tmp_path):
    unassessed = "UPDATE items SET status = 'unassessed' WHERE kind = 'summaries' AND id = 'S2'"
    with closing(Database(released(tmp_path / "db", unassessed))) as db:
        approval = newest_approval(db, "summaries", "lease")
        page = certificate(load_report(db, approval.report), approval)
    assert (approval.approved_by, approval.waiting) == ("person", 0)
    assert "Approved by a person" in page and "weaker checks approved" not in page


def test_every_item_opens_and_none_is_called_backed(tmp_path):
    with closing(Database(released(tmp_path / "db"))) as db:
        cards = [card(db, item) for item in find_items(db, ItemFilter(state="all"), 99)]
    assert len(cards) == 9 and not any(one.three_outcomes for one in cards)
