import pytest

from secondread.review.leases import Leases
from secondread.review.people import Person, name_key, same_person
from secondread.review.policy import Policy
from secondread.store.reviews import names
from secondread.store.reviews.bulk import assign
from secondread.store.reviews.progress import progress_by_reviewer
from secondread.store.reviews.queue import ItemFilter, blind_items, count_items, left_to_others
from secondread.store.reviews.submission import ConflictError
from tests.review.test_teamwork import LEAD, flagged, give, keep, state

FIRST = Person(name="Zoë Peeters")
SPELLINGS = ["zoë peeters", "ZOË  PEETERS", "Zoë\xa0Peeters", "Zoë Pee\u200bters", "Zoe\u0308 Peeters"]


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_another_spelling_of_a_name_gives_no_second_opinion(db, spelling):
    db.policy, again = Policy(second_opinions=1), Person(name=spelling)
    [item] = keep(db, "run", flagged("a"))
    give(db, FIRST, item, "approve")
    with pytest.raises(ConflictError, match="already approved"):
        give(db, again, item, "approve")
    assert (count_items(db, ItemFilter(), spelling), count_items(db, ItemFilter(), "Zoë Smets")) == (0, 1)
    assert left_to_others(db, ItemFilter(), spelling).second == 1
    assert not blind_items(db, [item.key], spelling)
    give(db, again, item, "reopen")
    assert state(db, item) == "pending"


def test_assignments_leases_and_progress_know_one_person(db):
    one, two, three = keep(db, "run", flagged("a", "b", "c"))
    assign(db, LEAD, ItemFilter(), SPELLINGS[0])
    give(db, FIRST, one, "approve")
    give(db, Person(name=SPELLINGS[1]), two, "reject")
    leases = Leases(db)
    for spelling in SPELLINGS:
        assert [item.key for item in leases.take(spelling, ItemFilter(), 1, [])] == [three.key]
    assert count_items(db, ItemFilter(assignee=FIRST.name)) == 1
    [row] = progress_by_reviewer(db)
    assert (row.name, row.approved, row.rejected, row.assigned) == (FIRST.name, 1, 1, 3)


def test_python_and_sql_agree_and_keep_different_people_apart(db):
    with db.read() as session:
        for name in [*SPELLINGS, "İPEK", "ΟΔΥΣΣΕΥΣ", "STRAUẞ", "o'Neill\t", "राम"]:
            assert session.column(f"SELECT {names.name_key('?')}", [name]) == [name_key(name)]
    assert not same_person("a.b@firm.example", "ab@firm.example") and not same_person("राम", "रमा")
