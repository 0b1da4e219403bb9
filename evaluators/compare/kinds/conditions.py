"""Exceptions that a statement adds or leaves out, and conditions that it leaves out."""

from collections.abc import Iterator

from evaluators.compare.difference import Difference
from evaluators.compare.wording import Wording
from evaluators.text.words import Range


def changed_conditions(ours: Wording, theirs: Wording) -> Iterator[Difference]:
    yield from (ours.difference("condition", span, theirs, None) for span in _exceptions(ours, theirs))
    for span in (*_exceptions(theirs, ours), *_conditions(theirs, ours)):
        yield ours.difference("condition", None, theirs, span)


def _exceptions(text: Wording, other: Wording) -> Iterator[Range]:
    """Find the exceptions to a rule that the other text states without them."""
    for start, end in text.exceptions if len(other.exceptions) < len(text.exceptions) else ():
        close = text.phrase(end + 2)[1]
        excepted = text.stems_in(end, close)
        if any(
            other.holds(w, other.stems[other.gap(e) :][:6]) for e, _ in other.exceptions for w in excepted[:3]
        ):
            continue
        kept = other.share(excepted) >= 0.7
        # "If it is not exempt" and "only for audits" keep an exception in other words.
        signs = len(other.denials) != len(text.denials), bool(other.find(text.grammar.only))
        if kept + sum(signs) < 2 and _restates_rule(other, text, (start, close)):
            yield start, end if kept else close


def _conditions(text: Wording, other: Wording) -> Iterator[Range]:
    """Find the conditions of a rule of which the other text has no trace, nor new words in their place."""
    grammar = text.grammar
    for start, end in text.find(grammar.condition):
        close = text.phrase(end + 2)[1]
        outside = text.stems_in(0, start) + text.stems_in(close, len(text.text))
        own = [word for word in text.stems_in(end, close) if word not in outside]
        new = [word for word in other.stems if not text.holds(word)]
        has_rule = other.modals or grammar.duty_in_present_tense
        if len(own) > 1 and other.share(own) <= 1 / 3 and len(new) <= 1 and has_rule:
            qualified = len(other.find(f"{grammar.condition}\n{grammar.exception}"))
            if qualified < len(text.find(f"{grammar.condition}\n{grammar.exception}")) and _restates_rule(
                other, text, (start, close)
            ):
                yield start, close


def _restates_rule(other: Wording, text: Wording, qualifier: Range) -> bool:
    """Tell whether the other text has the words that a condition or exception hangs on."""
    first, last = text.clause(qualifier[0])
    before, after = text.stems_in(first, qualifier[0]), text.stems_in(qualifier[1], last)
    return other.share(before[-4:] if len(before) >= 2 else before + after[:6]) >= 0.75
