"""Assessments from before the bundled pack's present text, in a database of the first release."""

import copy
from contextlib import closing
from datetime import date

import duckdb
import pytest

from evaluators.judges import make_judge
from evaluators.norms.case import Case
from secondread import norms
from secondread.norms.changes import answers_to_keep
from secondread.norms.conclusion import conclusion_of, older_law
from secondread.norms.memo import memo_of
from secondread.norms.overview import overviews
from secondread.store.audit.verification import verify
from secondread.store.database import Database
from secondread.store.norms.assessments import links_of
from secondread.ui.assess.board import Focus, board
from tests.keeping.dump import RELEASES
from tests.norms.building import CASE, asked, norm
from tests.norms.interviewing import guide, pack
from tests.norms.steps import FIRST, begin, pack_of, say


@pytest.fixture
def released(tmp_path):
    with closing(duckdb.connect(tmp_path / "old")) as connection:
        connection.execute(f"IMPORT DATABASE '{RELEASES / '0.1.0'}'")
    with closing(Database(tmp_path / "old")) as db:
        yield db


def earlier_pack(**about):
    """Today's literacy norm with its question on deployers in other words."""
    data = copy.deepcopy(pack().request("art-04-literacy", CASE))
    [deployer] = [one for one in data["sharedPrimitives"] if one["id"] == "qp:is_deployer"]
    [node] = [node for node in deployer["logic"]["nodes"] if node["id"] == "is_deployer"]
    node["question"]["prompt"] = "Does it deploy?"
    return pack_of(data["prescriptiveNorm"], *data["sharedPrimitives"], **about)


def test_an_assessment_under_own_norms_keeps_its_day_and_its_answers_and_is_not_called_older(released):
    [listed] = overviews(released, "", 9)
    old = norms.current(released, listed.record.id)
    assert not listed.older_law and old.as_of == old.record.created_at.astimezone().date()
    assert "don't say which text" in str(memo_of(released, old).body)
    reports = links_of(released, old.id)
    norms.resume(released, {}, old.id)
    assert norms.wait_for(released, old.id, 30) and links_of(released, old.id) == reports

    same = pack_of(old.trees[0].norm.model_dump(mode="json"))
    norms.make_again(released, {}, FIRST, old.id, same, ["N"], date(2030, 1, 1), "again")
    assert norms.wait_for(released, "again", 30)
    assert norms.current(released, "again").sheet.rulings == old.sheet.rulings != {}


@pytest.mark.parametrize(
    ("about", "older"),
    [
        ({"title": "EU AI Act", "notice": "As the first release stored it."}, True),
        ({}, True),
        ({"follows": "the first text", "in_force_from": "2024-08-01"}, True),
        ({"follows": "a later text", "in_force_from": "2040-01-01"}, False),
    ],
)
def test_the_bundled_norms_are_of_older_law_if_they_name_no_text_or_an_earlier_one(db, about, older):
    id = begin(db, {}, earlier_pack(**about))
    assert bool(older_law(norms.current(db, id))) == overviews(db, "", 9)[0].older_law == older


def test_it_is_made_again_with_the_answers_to_unchanged_questions_and_stays_as_it_was(released):
    id, same = (
        begin(released, {}, earlier_pack(title="EU AI Act")),
        guide().questions["qp:ai_system#ai_system"],
    )
    say(released, {}, id, same.prompt, "yes", note="It learns.")
    say(released, {}, id, "Does it deploy?", "yes")
    old = norms.current(released, id)
    assert "older law" in memo_of(released, old).body[0].text
    assert "follows an earlier text" in conclusion_of(old)[-1].text
    assert [old.questions[key].prompt for key in answers_to_keep(old, guide()).dropped] == ["Does it deploy?"]
    for _ in "double click":
        norms.make_again(released, {}, FIRST, id, pack(), list(pack().trees), date(2027, 1, 1), "again")
    assert norms.wait_for(released, "again", 120)
    new = norms.current(released, "again")
    assert new.sheet.rulings == {same.key: old.sheet.rulings[same.key]}
    assert (new.guided, older_law(new), new.as_of, new.case) == (True, None, date(2027, 1, 1), old.case)
    memo = memo_of(released, new)
    [kept] = memo.annex[3].rows  # It answers only half of the first screen.
    assert (memo.author, kept.answer, kept.remarks) == ("first", "Yes", ("It learns.",))
    assert "Don&#39;t know" not in board(new, Focus(), False, "first")["answers"]
    assert norms.current(released, id).history == old.history and verify(released, None).problem is None


def test_assessments_share_a_tree_only_if_their_norm_and_their_pack_are_the_same(db):
    packs = [pack_of(norm("a")), pack_of(norm("a")), pack_of(norm("b")), pack_of(norm("a"), follows="X")]
    first, same, *others = [
        norms.current(db, begin(db, {}, p, f"Case {n}\n\nIt ranks.")) for n, p in enumerate(packs)
    ]
    assert same.trees[0] is first.trees[0] and (same.case.title, same.requests[0].id) == ("Case 1", same.id)
    assert all(other.trees[0] is not first.trees[0] for other in others)


def test_the_model_is_asked_again_only_what_changed(db, model):
    id = begin(db, model.settings(), pack_of(norm(("allOf", "a", "b"))))
    newer = pack_of(norm(("allOf", "a", "c")))
    norms.make_again(db, model.settings(), FIRST, id, newer, ["N"], date.today(), "again")
    assert norms.wait_for(db, "again", 30)
    assert sorted(asked(model)) == ["a", "b", "c"] and norms.current(db, "again").readings()[0].value


def test_correcting_the_day_replaces_the_reports_and_a_copy_keeps_it(db):
    dated = pack_of(norm("a", side_info={"effective_from": "2030-01-01"}))
    id = norms.begin(
        db, {}, make_judge("rules"), Case.of(CASE), dated, ["N"], as_of=date(2029, 12, 31), by=FIRST
    )
    say(db, {}, id, "a?", "yes")
    assert overviews(db, "", 9)[0].later == {"duty": 1}
    norms.correct(db, {}, FIRST, id, Case.of(CASE), date(2030, 1, 1))
    norms.copy(db, {}, FIRST, id, Case.of(CASE), "copy", True)
    assert norms.wait_for(db, id, 30) and norms.wait_for(db, "copy", 30)
    assert [(one.applying, one.later) for one in overviews(db, "", 9)] == [({"duty": 1}, {})] * 2
    assert memo_of(db, norms.current(db, id)).about["Author"] == "first"
