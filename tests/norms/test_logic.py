"""The engine against a plain recursive reference, on random trees and answers."""

import random
from concurrent.futures import Future
from itertools import count
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from evaluators.judges import Failure
from evaluators.judges.counsel import Counsel, Opinion
from evaluators.norms.formats.reader import read
from evaluators.norms.logic import inquiry
from evaluators.norms.logic.answer_sheet import Ruling, Sheet
from evaluators.norms.logic.questionnaire import open_questions
from evaluators.norms.logic.reading import Reading
from tests.norms.building import request, shared

SHARED = {"@x": ("anyOf", "x1", "x2"), "@y": ("allOf", "y1", "@x")}
PRIMITIVES = [shared(name[1:], shape) for name, shape in SHARED.items()]

shapes = st.recursive(
    st.sampled_from(["own", "own", "own", *SHARED]),
    lambda parts: (
        st.tuples(st.just("not"), parts)
        | st.builds(
            lambda operator, children: (operator, *children),
            st.sampled_from(["allOf", "anyOf", "xor"]),
            st.lists(parts, min_size=1, max_size=4),
        )
    ),
    max_leaves=14,
)


def named(shape, numbers):
    if isinstance(shape, tuple):
        return (shape[0], *(named(part, numbers) for part in shape[1:]))
    return f"q{next(numbers)}" if shape == "own" else shape


def reference(shape, replies, asked):
    """Value and confidence. `asked` collects the questions in the order in which they are needed."""
    if shape in SHARED:
        return reference(SHARED[shape], replies, asked)
    if isinstance(shape, str):
        asked.setdefault(shape)
        reply = replies[shape]
        return (None, None) if isinstance(reply, Failure) else (reply.decision, reply.confidence)
    operator, values, confidences = shape[0], [], []
    for child in shape[1:]:
        value, confidence = reference(child, replies, asked)
        values.append(value)
        confidences += [] if confidence is None else [confidence]
        if (operator, value) in (("allOf", False), ("anyOf", True)):
            return value, min(confidences)
    if operator == "xor" and values.count(True) > 1:
        result = False
    elif None in values:
        result = None
    else:
        result = {"allOf": True, "anyOf": False, "not": not values[0], "xor": True in values}[operator]
    return result, min(confidences, default=None)


def setting(shape, seed):
    shape, draw = named(shape, count()), random.Random(seed)
    tree = read(request(shape, *PRIMITIVES)).tree
    keys = {question.prompt[:-1]: question.key for question in tree.leaves.values()}
    replies = {
        name: Opinion(
            decision=draw.choice([True, False, True, False, None]), confidence=draw.randrange(11) / 10
        )
        for name in keys
    }
    replies |= {name: Failure("scripted") for name in keys if draw.random() < 0.1}
    return shape, tree, keys, replies, draw


@settings(max_examples=200)
@given(shapes, st.integers(), st.sampled_from([1, 3, 32]))
def test_both_modes_agree_with_the_reference_whatever_order_replies_come_in(shape, seed, at_once):
    shape, tree, keys, replies, draw = setting(shape, seed)
    people = {name: draw.random() < 0.5 for name in keys if draw.random() < 0.15}
    needed = {}
    final = replies | {name: Opinion(decision=decision, confidence=1) for name, decision in people.items()}
    expected = reference(shape, final, needed)

    def any_one_next(calls: dict[Future, str], return_when):
        return {draw.choice(list(calls))}, None

    for mode in ("fast", "frugal"):
        asked = []

        def ask(question, facts, asked=asked):
            asked.append(question.prompt[:-1])
            return replies[question.prompt[:-1]]

        sheet = Sheet({keys[name]: Ruling(decision=decision) for name, decision in people.items()})
        with patch.object(inquiry, "wait", any_one_next):
            inquiry.inquire([tree], "facts", sheet, Counsel(ask, at_once), mode)
        reading = Reading(tree, sheet)
        assert (reading.value, reading.confidence) == expected
        assert {tree.leaves[id].prompt[:-1] for id in reading.counted if id in tree.leaves} == set(needed)
        assert set(reading.statuses.values()) <= {"completed", "error", "skipped"}
        assert len(asked) == len(set(asked)) and not set(asked) & set(people)
    assert asked == [name for name in needed if name not in people]


@given(shapes, st.integers())
def test_what_an_answer_would_change_is_what_answering_so_gives(shape, seed):
    shape, tree, keys, replies, _ = setting(shape, seed)
    known = {keys[name]: reply for name, reply in replies.items() if isinstance(reply, Opinion)}
    reading = Reading(tree, Sheet(opinions=known))
    offered = {entry.question.key for entry in open_questions([reading])}
    for name, key in keys.items():
        for answer in (True, False):
            value, _ = reference(shape, replies | {name: Opinion(decision=answer, confidence=1)}, {})
            assert reading.value_if(key, answer) == value
            if (
                reading.value is None
                and value is not None
                and getattr(replies[name], "decision", None) is None
            ):
                assert key in offered
    assert bool(offered) == (reading.value is None)


def test_the_questionnaire_starts_with_the_most_decisive_and_drops_what_no_longer_matters():
    tree = read(request(("anyOf", ("allOf", ("anyOf", "a", "b", "c"), ("not", "d")), "e"))).tree

    def order(**answers):
        sheet = Sheet({tree.leaves[id].key: Ruling(decision=value) for id, value in answers.items()})
        return "".join(entry.question.prompt[0] for entry in open_questions([Reading(tree, sheet)]))

    assert order()[0] == "e"
    assert order(e=False) == "dabc"
    assert order(e=False, b=True) == "d"
    assert order(d=True) == "e"
