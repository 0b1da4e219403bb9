from contextlib import closing

import duckdb
import pytest

from secondread.review.people import Person
from secondread.review.policy import Policy
from secondread.store.audit.search import AuditFilter, audit_options, find_entries
from secondread.store.audit.trail import details_of
from secondread.store.audit.verification import verify
from secondread.store.database import Database
from secondread.store.reviews.bulk import assign
from secondread.store.reviews.progress import progress_by_reviewer
from secondread.store.reviews.queue import ItemFilter
from tests.analytics.making import decide, item, keep, keys, report
from tests.keeping.dump import RELEASES


def found(db, **wanted):
    return [(entry.actor, entry.act) for entry in reversed(find_entries(db, AuditFilter(**wanted), 99))]


def dispute(db, ruling):
    db.policy = Policy(second_opinions=1)
    keep(db, "a", [report("lease", 50, [item("rent", "c")])])
    key = keys(db, "a")["rent"]
    decide(db, key, "reject", "first")
    decide(db, key, ruling, "lead", supersedes=decide(db, key, "approve", "second").id)


@pytest.mark.parametrize("as_released", [False, True])
def test_a_verdict_a_second_opinion_and_a_ruling_are_told_apart(db, as_released):
    dispute(db, "approve")
    if as_released:
        with db.write() as session:
            session.execute("UPDATE audit SET action = 'review'")
    acts = [("first", "verdict"), ("second", "second opinion"), ("lead", "ruling")]
    assert found(db) == acts
    assert audit_options(db).actions == ["ruling", "second opinion", "verdict"]
    for actor, act in acts:
        assert found(db, action=act) == found(db, actor=actor) == [(actor, act)]


@pytest.mark.parametrize(("ruling", "overruled"), [("approve", "first"), ("reject", "second")])
def test_a_ruling_takes_no_verdict_from_a_reviewers_count(db, ruling, overruled):
    dispute(db, ruling)
    people = progress_by_reviewer(db)
    assert {one.name: one.approved + one.rejected for one in people} == {"first": 1, "second": 1, "lead": 1}
    assert [one.name for one in people if one.overruled] == [overruled]


def test_an_assignment_names_its_items_and_is_found_by_each(db):
    items = [item(name, None if name == "c" else "check") for name in "abcd"]
    keep(db, "a", [report("The lease", 50, items), report("other", 50, [item("e")])])
    assign(db, Person(name="lead"), ItemFilter(), "first")
    [entry] = find_entries(db, AuditFilter(), 9)
    assert details_of(entry.details) == {"to": "first", "items": 3, "keys": [[1, 2], [4, 4]]}
    asked = ["B", "4", "LEASE", "3", "other", "'%"]
    assert [len(found(db, about=words)) for words in asked] == [1, 1, 1, 0, 0, 0]


def test_the_trail_of_the_first_release_is_read_without_being_changed(tmp_path):
    with closing(duckdb.connect(tmp_path / "old")) as connection:
        connection.execute(f"IMPORT DATABASE '{RELEASES / '0.1.0'}'")
    with closing(Database(tmp_path / "old")) as db:
        assert [actor for actor, _ in found(db, action="verdict")] == ["first", "first", "second", "first"]
        assert found(db, about="lease") == [("lead", "sign-off")]
        assert verify(db, (RELEASES / "0.1.0" / "head.txt").read_text().strip()).problem is None


def test_the_spellings_of_a_name_are_one_person(db):
    keep(db, "a", [report("lease", 50, [item(name, "check") for name in "abc"])])
    for key, name in zip(keys(db, "a").values(), ("Lead", "first", "lead"), strict=True):
        decide(db, key, "approve", name)
    assert audit_options(db).actors == ["first", "Lead"]
    assert found(db, actor="LEAD") == [("Lead", "verdict"), ("lead", "verdict")]
    assert found(db, actor="nobody") == []
