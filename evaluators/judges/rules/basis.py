"""Is a teaching drawn from the passages? By how much of its vocabulary they hold.

A teaching puts a rule in general words, so figures and negation aren't compared as they are for support.
"""

import math

from evaluators.document import Span
from evaluators.judges.protocol import Claim, Judgment
from evaluators.text.words import detect_language, stems, words

_EVEN = 0.45
"""The share at which either answer is as likely."""
_STEEPNESS = 10
_PREFIX = 6
"""Stemmers leave a verb and its noun apart (notifier, notification); their first letters join them."""


def judge_basis(claim: Claim) -> Judgment:
    language = claim.language or detect_language(claim.text)
    wanted = {stem[:_PREFIX] for stem in stems(claim.text, language) if len(stem) > 2 or stem.isdecimal()}
    # Looking for the claim's words costs far less than stemming every passage.
    wanted_as_written = {
        word[:_PREFIX]: stem for word, stem in _stemmed(claim.text, language) if stem in wanted
    }
    held = []
    for block in claim.passages:
        text = " " + " ".join(words(block.text))
        found = {stem for stem in wanted if f" {stem}" in text}
        held.append((found | {stem for word, stem in wanted_as_written.items() if f" {word}" in text}, block))
    share = len(set().union(*(found for found, _ in held))) / len(wanted) if wanted else 0.0
    best = sorted(held, key=lambda entry: -len(entry[0]))[:3]
    return Judgment(
        "supported" if share >= _EVEN else "not_stated",
        1 / (1 + math.exp(_STEEPNESS * (_EVEN - share))),
        f"They hold {share:.0%} of its key words.",
        [Span.whole(block) for found, block in best if found],
    )


def _stemmed(text: str, language: str) -> list[tuple[str, str]]:
    """The Dutch stemmer respells (gegeven, geef), so a stem isn't always the start of its word."""
    return [(word, stem[:_PREFIX]) for word in words(text) for stem in stems(word, language)]
