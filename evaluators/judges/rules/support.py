"""Judges whether passages state a claim, by the words that they share and by their differences."""

import re

from evaluators.compare.conflicts import conflicts
from evaluators.compare.statement import Statement, languages
from evaluators.document import Block
from evaluators.judges.protocol import Claim, Judgment
from evaluators.judges.rules.signals import signals
from evaluators.judges.rules.verdict import Reading, decide
from evaluators.judges.weights import shipped
from evaluators.languages import in_any
from evaluators.search.passages import passages
from evaluators.search.retrieval import indexed
from evaluators.text.sentences import PREAMBLE
from evaluators.text.words import words

_LABEL = re.compile(rf"^{in_any(lambda language: language.documents.summary_label)}\s?:\s*", re.IGNORECASE)


def judge_support(claim: Claim) -> Judgment:
    return decide(read(claim), shipped("rules"))


def read(claim: Claim) -> list[Reading]:
    source = indexed(claim.passages)
    ours, theirs = languages(claim.text, source, claim.language)
    statements = [Statement(_LABEL.sub("", text) or text, ours, source, theirs) for text in _cut(claim.text)]
    return [Reading(one, conflicts(one), signals(one, conflicts(one)), one.nearest) for one in statements]


def _cut(text: str) -> list[str]:
    """Cut a claim as a source is cut. An entry of a list carries its lead-in, which isn't judged again."""
    found = [p for p in passages([Block(id="", text=text)]) if not PREAMBLE.fullmatch(p.text)]
    texts = [p.text if p.lead and PREAMBLE.fullmatch(p.lead.text) else p.reading for p in found]
    carried = {p.lead.text for p in found if p.lead and p.reading.startswith(p.lead.text)}
    worded = [text for text in dict.fromkeys(texts) if text not in carried and any(map(str.isalpha, text))]
    return worded or [text for text in texts if words(text)]
