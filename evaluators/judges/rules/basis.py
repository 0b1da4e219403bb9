"""Judges whether a teaching is drawn from passages, by how much of its vocabulary they hold.

A teaching puts a rule in general words, so figures and negation aren't compared as they are for support.
"""

import math
import unicodedata

from evaluators.document import Span
from evaluators.judges.protocol import Claim, Judgment
from evaluators.languages import detect_language
from evaluators.text.words import stem, stop_words, words

_EVEN = 0.4
"""The share at which either answer is as likely."""

_PREFIX = 6
"""Words match by this many letters, since stemmers keep a verb and noun apart (notifier, notification)."""


def judge_basis(claim: Claim) -> Judgment:
    language = claim.language or detect_language(claim.text)
    beginnings = _beginnings(claim.text, language)
    wanted = set(beginnings.values())
    held = []
    for block in claim.passages:
        # Looking for the claim's words costs far less than stemming every passage.
        text = _spaced(block.text)
        held.append(({root for beginning, root in beginnings.items() if beginning in text}, block))
    share = len(set().union(*(found for found, _ in held))) / len(wanted) if wanted else 0.0
    best = sorted(held, key=lambda entry: -len(entry[0]))[:3]
    return Judgment(
        "supported" if share >= _EVEN else "not_stated",
        _probability(share),
        f"They hold {share:.0%} of its key words.",
        [Span.whole(block) for found, block in best if found],
    )


def _probability(share: float) -> float:
    """Turn a share of words into a probability. It falls slowly: a true teaching may share only 1/8."""
    if share < _EVEN:
        return max(0.5 * math.sqrt(share / _EVEN), 0.05)
    return min(0.5 + share - _EVEN, 0.95)


def _beginnings(text: str, language: str) -> dict[str, str]:
    """Map the start of each key word, and of its stem, to the stem. Dutch respells it (gegeven, geef)."""
    skipped = stop_words(language)
    beginnings = {}
    for word in dict.fromkeys(words(text)):
        if word.isdecimal():
            beginnings[f" {word} "] = word
        elif word not in skipped and len(root := stem(word, language)[:_PREFIX]) > 2:
            beginnings[f" {root}"] = beginnings[f" {word[:_PREFIX]}"] = root
    return beginnings


def _spaced(text: str) -> str:
    spaced = f" {unicodedata.normalize('NFC', text).lower()} "
    for separator in "\n\t\xa0'’\"“«([-‑/,.;:)°":
        spaced = spaced.replace(separator, " ")
    return spaced
