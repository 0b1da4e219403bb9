"""One statement of a claim, laid beside its source."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from evaluators.document import Block
from evaluators.judges.protocol import Claim
from evaluators.judges.rules.figures import without_figures
from evaluators.search.passages import passages, plain
from evaluators.search.retrieval import Match, Source, source_of
from evaluators.text.terms import terms
from evaluators.text.words import STOP_WORDS, detect_language, small_words, words

Kind = Literal["figure_changed", "figure_missing", "negation", "modality", "opposite"]

SAME_SENTENCE = 0.8
"""A passage that holds this share of a statement's wording is taken to be the sentence that it restates."""
_LONG = 120
_CLAUSE = re.compile(
    r"[;:,]\s|\s(?:(?:et |parce )?que?|mais|(?:en )?dat|omdat|maar|(?:and )?that|because|but)[\s'’]"
)
_LABEL = re.compile(
    r"^(?:kernpunt|(?:key|main) (?:point|rule|takeaway)s?|in short|principe(?: clé)?"
    r"|(?:principale )?règle (?:clé|retenue))\s?:\s*",
    re.IGNORECASE,
)
_PREAMBLE = re.compile(
    r"(?:sure\W+)?(?:here|voici|hier)\b.{0,20}\b(?:summary|résumé|samenvatting)\b.{0,80}:|sure\W*", re.I
)


@dataclass(frozen=True)
class Conflict:
    kind: Kind
    reason: str
    passage: int | None
    decisive: bool
    """It settles the answer whatever else agrees. Other conflicts are weighed."""


@dataclass(frozen=True)
class Comparison:
    text: str
    language: str
    source: Source
    source_language: str

    @property
    def translated(self) -> bool:
        return self.language != self.source_language

    @cached_property
    def match(self) -> Match:
        """By all its terms, to find the passages."""
        return self.source.index(self.language).match(self.text)

    @cached_property
    def wording(self) -> Match:
        """Without its figures, which are compared by value."""
        match = self.source.index(self.language).match(without_figures(self.text, self.language))
        return match if match.terms else self.match

    @cached_property
    def verbatim(self) -> int | None:
        """The passage that it repeats word for word."""
        return self.source.by_text.get(plain(self.text))

    @cached_property
    def nearest(self) -> list[int]:
        return self.match.cover(3) if self.verbatim is None else [self.verbatim]

    @cached_property
    def clauses(self) -> "list[Comparison]":
        """Of a long statement, the parts that have enough words to be looked for on their own."""
        parts = _CLAUSE.split(self.text) if len(self.text) > _LONG else []
        found = [part.strip() for part in parts if len(set(terms(part, self.language))) >= 3]
        return [replace(self, text=part) for part in found] if len(parts) > 1 else []

    def share(self, *chosen: int) -> float:
        """How much of its wording these passages hold."""
        return float(self.wording.weights @ self.wording.held(chosen))

    def reading(self, number: int) -> str:
        return self.source.passages[number].reading


def comparisons(claim: Claim) -> list[Comparison]:
    source, (ours, theirs) = source_of(claim), languages(claim)
    return [Comparison(_LABEL.sub("", text) or text, ours, source, theirs) for text in statements(claim.text)]


def languages(claim: Claim) -> tuple[str, str]:
    """The claim's and its source's. The one given may be only the document's, or only the summary's."""
    sample = source_of(claim).sample
    given = claim.language or _language(claim.text) or _language(sample) or "en"
    if given not in STOP_WORDS:
        return given, given
    return _language(claim.text, lead=2) or given, _language(sample, lead=3) or given


def statements(text: str) -> list[str]:
    """A claim is cut as a source is. An entry of a list carries its lead-in, which isn't judged again."""
    found = [
        passage for passage in passages([Block(id="", text=text)]) if not _PREAMBLE.fullmatch(passage.text)
    ]
    texts = [p.text if p.lead and _PREAMBLE.fullmatch(p.lead.text) else p.reading for p in found]
    carried = {p.lead.text for p in found if p.lead and p.reading.startswith(p.lead.text)}
    return [text for text in dict.fromkeys(texts) if text not in carried and any(map(str.isalpha, text))] or [
        text for text in texts if words(text)
    ]


def _language(text: str, lead: int = 1) -> str | None:
    """None unless one language's small words lead the others' by this many."""
    counts = sorted(small_words(text).values())
    return detect_language(text) if counts[-1] - counts[-2] >= lead else None
