from hypothesis import given
from hypothesis import strategies as st

from benchmarks.duplicates import generated, pairwise
from evaluators.requirements import EVALUATOR
from evaluators.requirements.checks import similarity
from evaluators.requirements.checks.duplicates import find_duplicates
from tests.requirements.making import report, requirement

TEXT = "The owner of a berth shall report each spill to the harbour office within 3 days."
WORDS = st.lists(st.sampled_from("abcdefghijklA"), min_size=1, max_size=14).map(" ".join)


def groups(count, pairs):
    group = list(range(count))
    for one, other, _ in pairs:
        group = [group[one] if g == group[other] else g for g in group]
    return len(set(group))


@given(st.lists(st.tuples(WORDS, st.sampled_from("xy")), max_size=40), st.sampled_from([0.3, 0.7, 0.75, 1]))
def test_the_search_finds_exactly_the_pairs_of_the_plain_loop(rows, limit):
    requirements = EVALUATOR.read([requirement(text, rule_type=kind) for text, kind in rows]).requirements
    found, expected = find_duplicates(requirements, limit), pairwise(requirements, limit)
    assert (found.pairs, found.pair_count) == (expected, len(expected))
    assert found.unique_count == groups(len(rows), expected)


def test_it_does_so_for_long_texts_searched_in_blocks(monkeypatch):
    monkeypatch.setattr(similarity, "_CELLS_AT_ONCE", 20_000)
    requirements = EVALUATOR.read(generated(600, types=1)).requirements
    found, expected = find_duplicates(requirements, 0.75), pairwise(requirements, 0.75)
    assert len(expected) > 10 and found.pairs == expected
    assert found.unique_count == groups(600, expected)


def test_many_copies_are_one_question():
    result = report([requirement(TEXT, id=f"R{n}") for n in range(300)])
    (asked,) = [item for item in result.items if item.status == "flagged"]
    assert (asked.id, asked.details["other"]["id"], asked.details["copies"]) == ("R1", "R0", 299)
    assert [choice.value for choice in asked.choices] == ["keep:R1", "keep:R0", "keep_both"]
    assert (result.native["unique_requirement_count"], result.native["potential_duplicate_count"]) == (
        1,
        44_850,
    )


def test_a_possible_conflict_is_never_offered_for_merging():
    for old, new in (("3 days", "5 days"), ("shall", "may"), ("shall", "shall not")):
        item = report([requirement(TEXT), requirement(TEXT.replace(old, new))]).items[1]
        assert "conflict" in item.findings[0].message
        assert item.choices and not any("keep" in choice.value for choice in item.choices)
    reworded = report([requirement(TEXT), requirement(TEXT.replace("shall", "must"))]).items[1]
    assert reworded.choices[-1].label == "Keep both"
