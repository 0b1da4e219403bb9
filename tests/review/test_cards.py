"""What the review screen is told about fixes, dropped duplicates and whole reports."""

import pytest

from evaluators.registry import EVALUATORS
from secondread.review.fixes import offer_for
from secondread.store.reviews.history import NewReview
from secondread.store.reviews.queue import ItemFilter, find_items, load_item
from secondread.store.reviews.submission import add_review
from secondread.ui.desk.cards import card
from secondread.ui.desk.fixed import in_brief
from tests.answers.demo import ANSWER, MEMO, saying
from tests.export.conftest import Desk
from tests.invented import decision, rule
from tests.norms.building import request
from tests.requirements.making import requirement

LOG = "The operator shall send the harbour log to the registrar within 30 days."
GATE = "The keeper must lock the eastern gate of the basin every evening."
WRONG = LOG.replace("30", "60")
CHUNKS = [{"chunk_id": f"c{n}", "content_text": text} for n, text in enumerate([LOG, GATE], 1)]
ROW = requirement(WRONG, LOG, id="A", source_chunk_id="c1", attributes={"deadline": "60 days"})
OUTPUTS = {
    "citations": decision(wrong=1),
    "requirements": {"requirements": [ROW], "chunks": CHUNKS},
    "summaries": {"summary": f"{WRONG} {GATE}", "source": f"{LOG}\n\n{GATE}"},
    "answers": {"answer": f"{WRONG} [1]", "contexts": [LOG]},
}


@pytest.fixture
def desk(db, tmp_path):
    return Desk(db, tmp_path)


def shown(desk, item):
    return card(desk.db, load_item(desk.db, item.key))


def store_as_the_first_release_did(desk, item, correction):
    add_review(desk.db, NewReview(item=item.key, verdict="reject", reviewer="first", correction=correction))


def numbers(blocks):
    return [block[-3:] for block in blocks]


@pytest.mark.parametrize("marks_stored", [True, False])
def test_a_teachings_fix_names_and_marks_the_blocks_that_it_added_and_dropped(desk, marks_stored):
    item, *_ = desk.store(decision(wrong=1, right=1))
    quotes = [{"block": "ECLI:BE:TEST:2026:ARR.1:block-002", "text": ""}]
    if marks_stored:
        desk.fix(item, quotes=quotes)
    else:
        fix = {"text": item.text, "quotes": quotes}
        store_as_the_first_release_did(desk, item, {"fix": fix, "checked": {"status": "flagged"}})
    fixed = shown(desk, item).fixed
    assert (numbers(fixed.added), numbers(fixed.dropped)) == (["002"], ["001"])
    assert numbers(mark.span.block for mark in fixed.marks if mark.role == "cited") == ["002"]
    assert in_brief(fixed) == ["1 citation added", "1 citation dropped"]
    assert fixed.edits[0].now == (rule(1, "1") if marks_stored else "")


def test_a_requirements_fix_shows_its_words_and_attributes_beside_the_original(desk):
    item, *_ = desk.store(OUTPUTS["requirements"])
    desk.fix(item)
    fixed = shown(desk, item).fixed
    assert (fixed.text, in_brief(fixed)) == (LOG, ["Deadline: 30 days (was 60 days)"])
    assert [(c.source, c.output) for c in fixed.rewording if c.source != c.output] == [("60 ", "30 ")]
    desk.review(item, "approve", supersedes=load_item(desk.db, item.key).standing.id)
    assert shown(desk, item).fixed is None


def test_a_fixed_statement_stands_in_the_text_around_its_neighbours(desk):
    wrong, neighbour = desk.store(OUTPUTS["summaries"])
    desk.fix(wrong)
    assert [one.fixed for one in shown(desk, neighbour).context] == [LOG, None]


def test_a_fixed_citation_brings_its_new_source_and_a_fixed_footnote_keeps_the_statement(desk):
    item = saying(desk.store(ANSWER), "uncollected")
    desk.fix(item)
    fixed = shown(desk, item).fixed
    assert "notice [3]" in fixed.text and fixed.added and fixed.dropped
    suggested = [(one, offer_for(one).suggested) for one in desk.store(MEMO)]
    noted = next(one for one, fix in suggested if fix and fix.text == one.text)
    desk.fix(noted)
    after = shown(desk, noted)
    assert [edit.name[:8] for edit in after.fixed.edits] == ["Footnote"]
    assert [one.fixed for one in after.context if one.key == noted.key] == [""]


@pytest.mark.parametrize("kind", OUTPUTS)
@pytest.mark.parametrize("stored_earlier", [False, True])
def test_a_correction_with_only_a_text_is_a_fix_that_keeps_the_quotes(desk, kind, stored_earlier):
    item, *_ = desk.store(OUTPUTS[kind])
    text = "The operator shall send the harbour log within 30 days."
    if stored_earlier:
        store_as_the_first_release_did(desk, item, {"text": text})
    else:
        stored = desk.review(item, "reject", correction={"text": text}).correction
        assert (stored["text"], stored["fix"]["text"]) == (text, text)
    exported = desk.corrected()[1][0].items[0]
    assert (exported.text, shown(desk, item).fixed.text) == (text, text)
    assert EVALUATORS[kind].corrections.offer(exported).draft.quotes == offer_for(item).draft.quotes


@pytest.mark.parametrize(
    ("verdict", "correction"),
    [("approve", {"text": "New."}), ("reject", {"text": 3}), ("reject", {"text": " "})],
)
def test_a_correction_that_makes_no_fix_is_stored_as_it_came(desk, verdict, correction):
    [item] = desk.store(decision(wrong=1))
    assert desk.review(item, verdict, correction=correction).correction == correction
    assert shown(desk, item).fixed is None


def test_the_export_names_a_correction_that_it_could_not_apply(desk):
    item, _ = desk.store(decision(wrong=2))
    desk.review(item, "reject", correction={"block": 3})
    assert "Not applied: the correction of T-1-0" in (desk.corrected()[0] / "README.txt").read_text()


@pytest.mark.parametrize(("choice", "dropped"), [("keep:A", "BC"), ("keep:B", "AC"), ("keep_both", "")])
def test_the_duplicates_that_the_export_drops_say_so(desk, choice, dropped):
    items = desk.store([requirement(LOG, id=name) for name in "ABC"])
    desk.choose(items[1], choice)
    assert "".join(item.id for item in items if item.id in shown(desk, item).dropped) == dropped
    assert set(shown(desk, items[1]).dropped) == set(dropped) - {"C"}


def test_a_pairs_choices_differ_also_in_a_report_of_the_first_release(desk):
    _, asked = desk.store([requirement(LOG, id=name) for name in "AB"])
    labels = ["Keep this one (B)", "Keep the other (A)", "Keep both"]
    assert [choice.label for choice in asked.choices] == labels
    asked.choices[1] = asked.choices[1].model_copy(update={"label": "Keep this one (A)"})
    assert [choice.label for choice in card(desk.db, asked).choices] == labels


def test_a_norms_whole_report_lists_each_answer_and_says_that_no_verdict_changes_the_outcome(desk):
    desk.store(request(("allOf", "a", "b"), type="prohibition", answers={"a": True, "b": True}))
    [whole] = find_items(desk.db, ItemFilter(), 9)
    about = card(desk.db, whole).whole
    assert [(one.text, one.why[:3]) for one in about.items] == [("a?", "Yes"), ("b?", "Yes")]
    assert "Neither changes it" in about.question


def test_a_whole_report_lists_the_items_behind_its_flag_and_says_what_a_verdict_does(desk):
    _, uncited = desk.store(OUTPUTS["requirements"])
    [whole] = [item for item in find_items(desk.db, ItemFilter(), 9) if item.position is None]
    about = card(desk.db, whole).whole
    assert [(one.key, one.why) for one in about.items] == [(uncited.key, "Obligation possibly missed")]
    assert (about.total, "Neither decides or removes an item" in about.question) == (2, True)
