"""Judges whether a passage is a party's argument, by who speaks in it, before it, or in its heading.

It is never sure that a passage is the court's own, since a party often speaks without any such sign.
"""

import re
from collections.abc import Callable

from evaluators.document import Block, Span
from evaluators.judges.protocol import Claim, Judgment
from evaluators.languages import in_any
from evaluators.languages.language import Judgments
from evaluators.text.folding import fold


def _any(pattern_of: Callable[[Judgments], str]) -> str:
    return in_any(lambda language: pattern_of(language.judgments))


_PARTY, _COURT, _FINDS = _any(lambda j: j.party), _any(lambda j: j.court), _any(lambda j: j.finds)
_ATTRIBUTIONS = (
    re.compile(
        rf"\b{_any(lambda j: j.according_to)}(?:\s|(?<='))(?:{_PARTY})\b|{_any(lambda j: j.attribution)}"
    ),
    re.compile(rf"\b{_any(lambda j: j.argues)}\b"),
    re.compile(rf"\b{_PARTY}\b[^.;:]{{0,50}}?\b{_any(lambda j: j.party_says)}\b"),
)
_COURT_SPEAKS = re.compile(rf"\b{_COURT} {_FINDS}\b|\b{_FINDS} {_COURT}\b|{_any(lambda j: j.court_speaks)}")
_REBUTTAL = re.compile(rf"[.;] {_any(lambda j: j.rebuttal)}\b")
_PLEADING = re.compile(rf"{_any(lambda j: j.pleading_heading)}|a$")
_POSITIONS = re.compile(rf"{_any(lambda j: j.positions_heading)}\b")
_REASONING = re.compile(rf"\b{_any(lambda j: j.reasoning_heading)}\b|^b$")
_SUBHEADING = re.compile(rf"\b(?:{_PARTY}|{_any(lambda j: j.pleading_subheading)})\b")
_NUMBERING = re.compile(r"^\W*(?:(?:\d+|[ivx]+|[a-z])[.)]\s*)*\W*")
_LETTERED = re.compile(r"([AB])(?:\.\s?\d+)+\.\s+[^\s–—-]")
"""The Constitutional Court's paragraph numbers. With a dash after it, it is another body's title."""
_CONTINUES = re.compile(rf"[\"“«(•-]|[a-zà-ÿ]|{_any(lambda j: j.continuation)}")
_DEPENDENT = re.compile(rf"\b{in_any(lambda language: language.grammar.dependent_clause)}\b")
_OPENING = 220


def judge_party(claim: Claim) -> Judgment:
    *before, block = claim.passages
    if lettered := _by_letter(block):
        return lettered
    heading, text = _by_heading(before), _plain(block.text)
    # A pleading quotes courts all the time, so there a court's voice counts for nothing.
    if heading and heading.label == "supported" and (heading.probability > 0.9 or not _court_speaks(text)):
        return heading
    if cue := _attribution(text):
        if _court_speaks(text) or _REBUTTAL.search(text):
            return _court("It answers the argument that it reports.")
        return Judgment("supported", 0.85, f"It says “{cue}”.", [Span.whole(block)], sure=True)
    continued = _by_continuation(before, block)
    return continued if continued and not _court_speaks(text) else _court("Nothing gives it to a party.")


def _plain(text: str) -> str:
    return fold(text).lower()


def _court(reason: str) -> Judgment:
    return Judgment("not_stated", 0.15, reason, sure=False)


def _court_speaks(text: str) -> bool:
    return bool(_COURT_SPEAKS.search(text))


def _attribution(text: str) -> str | None:
    """Find who speaks in the opening main clause. "An employer who claims…" starts a rule instead."""
    subordinate = _DEPENDENT.search(text, 0, _OPENING)
    opening = text[: subordinate.end() if subordinate else _OPENING]
    for pattern in _ATTRIBUTIONS:
        if found := pattern.search(opening):
            return found[0]
    return None


def _by_letter(block: Block) -> Judgment | None:
    if not (lettered := _LETTERED.match(block.text)) or len(block.text) < 70 or block.kind[:1] == "h":
        return None
    if lettered[1] == "B":
        return _court("It stands in part B, where the court reasons.")
    reason = "It stands in part A, which sets out the parties' views."
    return Judgment("supported", 0.92, reason, [Span.whole(block)], sure=True)


def _by_heading(before: list[Block]) -> Judgment | None:
    """Judge by the nearest telling heading. Under the parties' views, only their names may intervene."""
    interrupted, passed = False, []
    for block in reversed(before):
        if lettered := _by_letter(block):
            return lettered
        is_heading = block.kind[:1] == "h"
        if not is_heading and (len(block.text) >= 70 or block.text.endswith((".", ";", ","))):
            passed.append(block.text)
            continue
        title = _NUMBERING.sub("", _plain(block.text)).strip(" -:")
        if _REASONING.search(title):
            return _court("It stands under a heading of the court's reasoning.")
        reason = f"It stands under the heading “{fold(block.text)}”."
        if _PLEADING.match(title):
            # A short paragraph that begins like such a heading may be ordinary text.
            return Judgment("supported", 0.92 if is_heading else 0.7, reason, [Span.whole(block)], is_heading)
        if _POSITIONS.match(title) and not interrupted and not _court_speaks(_plain(" ".join(passed))):
            return Judgment("supported", 0.8, reason, [Span.whole(block)], sure=True)
        interrupted = interrupted or (is_heading and not _SUBHEADING.search(title))
    return None


def _by_continuation(before: list[Block], block: Block) -> Judgment | None:
    """A quotation, a list or the rest of a sentence belongs to whoever began it."""
    for earlier in reversed(before):
        introduced = earlier.text.endswith(":")
        if earlier.kind[:1] == "h" or not (introduced or _CONTINUES.match(block.text)):
            return None
        text = _plain(earlier.text)
        if cue := _attribution(text):
            if _court_speaks(text) or _REBUTTAL.search(text):
                return None
            reason = f"It continues a passage that says “{cue}”."
            return Judgment("supported", 0.7, reason, [Span.whole(earlier)], sure=True)
        block = earlier
    return None
