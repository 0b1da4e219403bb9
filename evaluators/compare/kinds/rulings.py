"""Outcomes that a statement reverses: "dismisses the appeal" of a decision that quashes."""

import re
from collections.abc import Iterator

from evaluators.compare.difference import Difference
from evaluators.compare.kinds.opposites import is_denied, reversed_words
from evaluators.compare.wording import Wording, wording
from evaluators.languages import either, in_any, words_of
from evaluators.search.retrieval import IndexedSource, kept_with_source
from evaluators.text.words import Range, stem

_OPERATIVE = re.compile(
    rf"\W*(?:{in_any(lambda language: language.judgments.operative)}"
    rf"|{in_any(lambda language: language.judgments.operative_heading)}\W*$)",
    re.IGNORECASE,
)
_PLEADED = re.compile(rf"\b{in_any(lambda language: language.judgments.pleaded)}\b", re.IGNORECASE)
_SIGNED = re.compile(rf"\W*{in_any(lambda language: language.judgments.signed)}", re.IGNORECASE)
_LONGEST_RULING = 40


@kept_with_source
def operative_part(source: IndexedSource) -> range:
    """Find the passages from a decision's last "for these reasons" to its signatures, if it has them."""
    texts = [passage.text for passage in source.passages]
    for start in reversed(range(len(texts))):
        # A pleading attached to the decision closes with the same words.
        if _OPERATIVE.match(texts[start]) and not _PLEADED.search(" ".join(texts[start : start + 3])):
            stop = min(len(texts), start + _LONGEST_RULING)
            return range(start, next((n for n in range(start, stop) if _SIGNED.match(texts[n])), stop))
    return range(0)


def reversed_outcomes(statement: str, ruling: str, language: str) -> Iterator[Difference]:
    """Compare what a statement says the court decided with the decision's operative part."""
    judgments = words_of(language).judgments
    someone_else = re.compile(rf"\b{either(judgments.someone_else)}[^;,]*", re.IGNORECASE)
    ours = wording(someone_else.sub(lambda match: ";".ljust(len(match[0])), statement), language)
    theirs = wording(ruling, language)
    said, ruled = _affirmed(ours), _affirmed(theirs)
    for sides in judgments.rulings:
        for side, opposite in (sides, sides[::-1]):
            own, other = said.keys() & side.split(), ruled.keys() & opposite.split()
            if own and other and not any(stem(word, language) in theirs.stems for word in side.split()):
                yield ours.difference("opposite", said[min(own)], theirs, ruled[min(other)])
    yield from reversed_words(ours, theirs, by_negation=True)


def _affirmed(text: Wording) -> dict[str, Range]:
    return {text.text[slice(*at)].lower(): at for n, at in enumerate(text.spans) if not is_denied(text, n)}
