"""Judges whether a teaching is drawn from passages. It is sure only where the teaching keeps to their words.

A teaching in general words gets a guess from the vocabulary that it shares, which its opposite shares too.
"""

import math
import unicodedata
from dataclasses import replace

from evaluators.document import Span
from evaluators.judges.protocol import Claim, Judgment
from evaluators.judges.rules.support import judge_support
from evaluators.languages import detect_language
from evaluators.text.sentences import sentences
from evaluators.text.words import stem, stop_words, words

_EVEN = 0.4
"""The share at which either answer is as likely."""

_RUN = 3
_CLOSE = 0.75
"""A sentence is compared word by word only if this share of it stands in runs of the passages' words."""

_PREFIX = 6
"""Words match by this many letters, since stemmers keep a verb and noun apart (notifier, notification)."""


def judge_basis(claim: Claim) -> Judgment:
    return _compared(claim) or _guessed(claim)


def _compared(claim: Claim) -> Judgment | None:
    """Back a teaching whose every sentence restates the passages, or flag one that differs from them."""
    own, given = sentences(claim.text), f" {' '.join(words(' '.join(b.text for b in claim.passages)))} "
    close = [sentence for sentence in own if _follows(words(sentence), given)]
    for sentence in close:
        # A figure or provision that is merely absent may stand elsewhere in the decision.
        if (answer := _as_statement(sentence, claim)).sure and answer.label == "contradicted":
            return answer
    if close and close == own and (answer := _as_statement(claim.text, claim)).outcome == "backed":
        return answer
    return None


def _follows(said: list[str], given: str) -> bool:
    """Tell whether most words stand in runs that the passages have too.

    Shared words alone won't do: "may not without notice" and "must give notice" are the same rule.
    """
    length = min(_RUN, len(said))
    starts = [at for at in range(len(said) - length + 1) if f" {' '.join(said[at : at + length])} " in given]
    return bool(said) and len({at + step for at in starts for step in range(length)}) >= _CLOSE * len(said)


def _as_statement(text: str, claim: Claim) -> Judgment:
    return judge_support(replace(claim, text=text, question="support", on_excerpt=True))


def _guessed(claim: Claim) -> Judgment:
    beginnings = _beginnings(claim.text, claim.language or detect_language(claim.text))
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
        "It doesn't follow the court's words closely enough for the rules judge to tell whether it is right.",
        [Span.whole(block) for found, block in best if found],
        sure=False,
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
